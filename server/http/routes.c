#include "server/http/routes.h"

#include <string.h>
#include <strings.h>

#include "server/http/json.h"

#define JSON "application/json"
#define BINARY "application/octet-stream"

/* ---- Bodies ----
 *
 * A form or a script in a web page can send neither type without asking first, which we refuse. */

static bool is_type(const char *header, const char *type)
{
    return header && strncasecmp(header, type, strlen(type)) == 0 &&
           strchr("; \t", header[strlen(type)]);
}

static bool expect_inputs_or_witness(http_call *call, const char *type)
{
    const server_circuit *circuit = call->circuit;
    if (is_type(type, BINARY)) {
        call->kind = JOB_WITNESS;
        call->most_bytes = circuit_most_witness_bytes(circuit);
        return true;
    }
    if (!is_type(type, JSON))
        return fault_set(&call->fault, FAULT_WRONG_TYPE,
                         "Content-Type must be " JSON " for inputs, or " BINARY " for a .wtns");
    if (!pinned_exists(&circuit->files.wasm))
        return fault_set(&call->fault, FAULT_WRONG_TYPE,
                         "the server has no %s.wasm to take inputs, so send a .wtns as " BINARY,
                         circuit->name);
    call->kind = JOB_INPUTS;
    call->most_bytes = circuit_most_input_bytes(circuit);
    return true;
}

static bool has_sound_key(http_call *call)
{
    call->fault = call->circuit->flaw;
    return call->fault.code == FAULT_NONE;
}

static bool expect_proof(http_call *call, const char *type)
{
    if (!is_type(type, JSON))
        return fault_set(&call->fault, FAULT_WRONG_TYPE, "Content-Type must be " JSON);
    if (!has_sound_key(call)) return false;
    call->most_bytes = circuit_most_proof_bytes(call->circuit);
    return true;
}

/* ---- Answers that take no work ---- */

static char *give_vkey(http_service *service, http_call *call)
{
    (void)service;
    return has_sound_key(call) ? strdup(call->circuit->vkey_json.data) : NULL;
}

static json_t *describe(const server_circuit *circuit)
{
    json_t *inputs = pinned_exists(&circuit->files.wasm)
                         ? json_integer((json_int_t)circuit->sizes.inputs)
                         : json_null();
    return json_pack("{s:s,s:s,s:I,s:I,s:o}", "name", circuit->name, "curve",
                     wezk_curve_name(wezk_vkey_curve(circuit->vkey)), "wires",
                     (json_int_t)circuit->sizes.wires, "publicSignals",
                     (json_int_t)wezk_vkey_publics(circuit->vkey), "inputs", inputs);
}

static char *list_circuits(http_service *service, http_call *call)
{
    (void)call;
    json_t *all = json_array();
    for (size_t i = 0; i < service->circuits->count; i++) {
        if (json_array_append_new(all, describe(&service->circuits->all[i])) == 0) continue;
        json_decref(all);
        return NULL;
    }
    return http_json_line(json_pack("{s:o}", "circuits", all));
}

static char *tell_health(http_service *service, http_call *call)
{
    prover_state state = queue_look(service->queue).state;
    if (state != PROVER_DOWN)
        return http_json_line(
            json_pack("{s:s}", "status", state == PROVER_READY ? "ready" : "restarting"));
    fault_set(&call->fault, FAULT_UNAVAILABLE, "the prover cannot be started");
    return NULL;
}

static char *give_metrics(http_service *service, http_call *call)
{
    (void)call;
    return metrics_text(&service->metrics, queue_look(service->queue));
}

/* ---- Paths ---- */

static const http_route routes[] = {
    {.method = "POST",
     .path = "/prove",
     .is_about_a_circuit = true,
     .answer_type = JSON,
     .expect = expect_inputs_or_witness,
     .answer = routes_prove},
    {.method = "POST",
     .path = "/verify",
     .is_about_a_circuit = true,
     .answer_type = JSON,
     .expect = expect_proof,
     .answer = routes_verify},
    {.method = "GET",
     .path = "/verification_key.json",
     .is_about_a_circuit = true,
     .answer_type = JSON,
     .answer = give_vkey},
    {.method = "GET", .path = "/circuits", .answer_type = JSON, .answer = list_circuits},
    {.method = "GET", .path = "/health", .answer_type = JSON, .answer = tell_health},
    {.method = "GET",
     .path = "/metrics",
     .answer_type = "text/plain; version=0.0.4; charset=utf-8",
     .answer = give_metrics},
};

bool routes_choose(const http_service *service, http_call *call, const char *method,
                   const char *path, const char *content_type)
{
    static const char prefix[] = "/circuits/";
    if (strncmp(path, prefix, strlen(prefix)) == 0) {
        const char *name = path + strlen(prefix);
        path = name + strcspn(name, "/");
        call->circuit = circuits_find(service->circuits, name, (size_t)(path - name));
        if (!call->circuit)
            return fault_set(&call->fault, FAULT_NOT_FOUND,
                             "there is no such circuit; /circuits lists them");
    }
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++)
        if (routes[i].is_about_a_circuit == (call->circuit != NULL) &&
            strcmp(routes[i].path, path) == 0)
            call->route = &routes[i];

    const http_route *route = call->route;
    if (!route) return fault_set(&call->fault, FAULT_NOT_FOUND, "there is no such path");
    if (strcmp(strcmp(method, "HEAD") == 0 ? "GET" : method, route->method) != 0)
        return fault_set(&call->fault, FAULT_WRONG_METHOD, "this path takes %s", route->method);
    return !route->expect || route->expect(call, content_type);
}
