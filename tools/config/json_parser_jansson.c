// Jansson takes its memory from one pair of hooks for the whole process. While any thread is
// parsing here, the hooks serve that thread from an arena on the host's allocator, and pass every
// other thread's requests on to the hooks that were there before.
#define _POSIX_C_SOURCE 200809L // NOLINT: the standard's own way to ask for uselocale.

#include "json_parser.h"

#include <jansson.h>
#include <locale.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>

typedef struct parse {
    yure_arena arena;
    jmp_buf out_of_memory;
    json_t *root;
    json_error_t error;
} parse;

static _Thread_local parse *this_thread;
static atomic_flag hooks_locked = ATOMIC_FLAG_INIT;
static int parsing_threads;
static json_malloc_t outer_allocate;
static json_free_t outer_release;

static void *allocate_hook(size_t size)
{
    if (!this_thread)
        return outer_allocate(size);
    void *memory = yure_arena_array(&this_thread->arena, size, 1);
    if (!memory) // Jansson's lexer would carry on after NULL, and read past its buffer.
        longjmp(this_thread->out_of_memory, 1);
    return memory;
}

static void release_hook(void *memory)
{
    if (!this_thread)
        outer_release(memory);
}

static void route_memory_to(parse *state)
{
    while (atomic_flag_test_and_set(&hooks_locked)) {
    }
    if (state && parsing_threads++ == 0) {
        json_get_alloc_funcs(&outer_allocate, &outer_release);
        json_set_alloc_funcs(allocate_hook, release_hook);
        json_object_seed(0); // Its first use is not safe from two threads at once.
    } else if (!state && --parsing_threads == 0) {
        json_set_alloc_funcs(outer_allocate, outer_release);
    }
    atomic_flag_clear(&hooks_locked);
    this_thread = state;
}

static void load(parse *state, const char *text, size_t length)
{
    const size_t flags = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES;
    if (setjmp(state->out_of_memory) == 0)
        state->root = json_loadb(text, length, flags, &state->error);
}

/// Jansson aborts where the locale's decimal point takes several bytes, as Pashto's does.
static void load_in_plain_locale(parse *state, const char *text, size_t length)
{
#ifdef LC_ALL_MASK
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(plain);
    load(state, text, length);
    uselocale(previous);
    if (plain)
        freelocale(plain);
#else
    load(state, text, length);
#endif
}

// NOLINTNEXTLINE(misc-no-recursion): at most YURE_JSON_MAX_DEPTH deep.
static void copy_value(yure_json_builder *builder, const char *key, json_t *value)
{
    if (json_is_object(value)) {
        yure_json_add(builder, key, YURE_JSON_OBJECT, 0, NULL);
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
            copy_value(builder, json_object_iter_key(at), json_object_iter_value(at));
        yure_json_close(builder);
    } else if (json_is_array(value)) {
        yure_json_add(builder, key, YURE_JSON_ARRAY, 0, NULL);
        for (size_t i = 0; i < json_array_size(value); ++i)
            copy_value(builder, NULL, json_array_get(value, i));
        yure_json_close(builder);
    } else if (json_is_string(value)) {
        yure_json_add(builder, key, YURE_JSON_STRING, 0, json_string_value(value));
    } else if (json_is_number(value)) {
        yure_json_add(builder, key, YURE_JSON_NUMBER, json_number_value(value), NULL);
    } else {
        yure_json_type type = json_is_null(value) ? YURE_JSON_NULL : YURE_JSON_BOOL;
        yure_json_add(builder, key, type, json_is_true(value), NULL);
    }
}

yure_result yure_json_parse(const char *text, size_t length, yure_json_builder *builder,
                            yure_json_fault *fault)
{
    parse state = {.arena.allocator = builder->arena->allocator};
    route_memory_to(&state);
    load_in_plain_locale(&state, text, length);
    route_memory_to(NULL);

    yure_result result = YURE_OK;
    if (state.arena.failed) {
        result = YURE_ERROR_OUT_OF_MEMORY;
    } else if (state.root) {
        copy_value(builder, NULL, state.root);
    } else {
        result = YURE_ERROR_FORMAT;
        fault->line = state.error.line > 0 ? (uint32_t)state.error.line : 0;
        fault->column = state.error.column > 0 ? (uint32_t)state.error.column : 0;
        (void)snprintf(fault->cause, sizeof fault->cause, "%s", state.error.text);
    }
    yure_arena_release(&state.arena);
    return result;
}
