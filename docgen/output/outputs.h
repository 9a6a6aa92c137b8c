/* The formats that a model is written in. outputs.c says which of them each --format stands for. */
#pragma once

#include "model/model.h"
#include "output/folder.h"
#include "settings/settings.h"

/* Writes the settings' formats to the settings' directory. */
bool outputs_write(const Model *model, const Settings *settings, GError **error);

/* A writer only reads the model. */
typedef bool Writer(const Model *model, const Settings *settings, Folder *folder, GError **error);

/* The HTML site. */
Writer write_html;

/* api.json. */
Writer write_json;
