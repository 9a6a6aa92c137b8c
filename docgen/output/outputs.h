/* The formats that a model is written in. outputs.c says which of them each --format stands for. */
#pragma once

#include "base/folder.h"
#include "model/model.h"
#include "settings/settings.h"

/* Writes the settings' formats to the settings' directory. */
bool outputs_write(const Model *model, const Settings *settings, GError **error);

/* The same, to a folder that the caller has opened. */
bool outputs_write_to(const Model *model, const Settings *settings, Folder *folder, GError **error);

/* A writer only reads the model. */
typedef bool Writer(const Model *model, const Settings *settings, Folder *folder, GError **error);

/* The HTML site. */
Writer write_html;

/* api.json and its schema. */
Writer write_json;

/* What write_json() writes. The caller frees it. */
GString *api_json_text(const Model *model, const Settings *settings);

/* objects.inv and doxygen.tag, through which other projects link to the site. */
Writer write_inventory, write_tagfile;

/* The same pages as Markdown, for MkDocs. */
Writer write_markdown;

/* The pictures that those pages show. */
Writer write_images;

/* The files that the settings add to the site. */
Writer write_extra_files;

/* llms.txt. */
Writer write_llms;

/* Man pages. */
Writer write_man;

/* Doxygen's XML, for Breathe and its like. */
Writer write_xml;

/* Writes a tag file to a path that the settings name, where it replaces nothing but another tag file. */
bool tagfile_write_copy(const char *path, const GString *text, GError **error);
