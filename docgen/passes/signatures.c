/* Links the signatures, and lets a function object be documented as the function that its users take it for. */
#include "passes/members.h"
#include "passes/passes.h"
#include "signature/signature.h"

/* Of a class's call operators, the one with the most parameters; NULL if it has none. */
static const Symbol *fullest_call_operator(const Model *model, const Symbol *class) {
    const SymbolList *operators = members_named(model, class, "operator()");
    const Symbol *fullest = NULL;
    for (size_t i = 0; i < operators->count; i++)
        if (!fullest || operators->items[i]->params.count > fullest->params.count)
            fullest = operators->items[i];
    return fullest;
}

/* A type of another symbol's signature has no place in this one. */
static Type unplaced(Type type) {
    type.span = (Span){0};
    type.before = type.after = (SpanList){0};
    return type;
}

/* The variable is itself the scope of the operator where its class has no name. */
static void adopt_call_operator(Model *model, Symbol *variable) {
    Symbol *class = variable->type.symbol ? symbol_unaliased(variable->type.symbol) : variable;
    const Symbol *call = fullest_call_operator(model, class);
    if (!call || variable->type.pointers > 0)
        return;
    variable->is_callable = true;
    variable->result = unplaced(call->result);
    variable->spaces = call->spaces;
    for (size_t i = 0; i < call->params.count; i++) {
        const Parameter *param = &call->params.items[i];
        LIST_PUSH(
            model->arena, variable->params,
            (Parameter){.name = param->name, .type = unplaced(param->type), .default_value = param->default_value});
    }
}

bool pass_signature_links(Model *model, const Settings *settings, GError **error) {
    (void)settings, (void)error;
    signatures_link(model);
    for (size_t i = 0; i < model->symbols.count; i++) {
        Symbol *symbol = model->symbols.items[i];
        if (symbol->kind == KIND_VARIABLE && !symbol->is_callable)
            adopt_call_operator(model, symbol);
    }
    return true;
}
