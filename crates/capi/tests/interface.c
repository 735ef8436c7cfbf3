// The C interface as a careless host uses it. `tools/check-c` runs this under valgrind.

#define _POSIX_C_SOURCE 200809L

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <string.h>
#include <vecr.h>

#define OK(call) assert((call) == VECR_OK)

static double number(VecrInterpreter *r, const char *code) {
    VecrValue *value;
    double result;
    OK(vecr_eval(r, code, &value));
    OK(vecr_read_double(value, &result));
    OK(vecr_free(value));
    return result;
}

static void *use_from_another_thread(void *r) {
    assert(vecr_eval(r, "1", NULL) == VECR_BAD_HANDLE);
    assert(vecr_free(r) == VECR_BAD_HANDLE);
    OK(vecr_interrupt(r));
    return NULL;
}

static void wrong_handles_are_errors(VecrInterpreter *r) {
    VecrValue *value, *result = (VecrValue *)r;
    size_t length;
    OK(vecr_eval(r, "1:3", &value));
    assert(vecr_eval(NULL, "1", &result) == VECR_BAD_HANDLE && result == NULL);
    assert(vecr_eval((VecrInterpreter *)value, "1", NULL) == VECR_BAD_HANDLE);
    assert(vecr_execute(r, (VecrProgram *)value, NULL) == VECR_BAD_HANDLE);
    assert(vecr_length((VecrValue *)r, &length) == VECR_BAD_HANDLE);
    assert(vecr_length((VecrValue *)&length, &length) == VECR_BAD_HANDLE);
    assert(vecr_interrupt((VecrInterpreter *)value) == VECR_BAD_HANDLE);
    assert(vecr_set(r, "x", NULL) == VECR_BAD_HANDLE);
    OK(vecr_free(value));
    assert(vecr_length(value, &length) == VECR_BAD_HANDLE);
    assert(vecr_free(value) == VECR_BAD_HANDLE && vecr_free(NULL) == VECR_BAD_HANDLE);

    pthread_t thread;
    assert(pthread_create(&thread, NULL, use_from_another_thread, r) == 0);
    assert(vecr_eval(r, "repeat try(Sys.sleep(1))", NULL) == VECR_INTERRUPTED);
    assert(pthread_join(thread, NULL) == 0);
}

static void wrong_arguments_are_errors(VecrInterpreter *r) {
    VecrValue *value;
    const double one = 1, *doubles;
    size_t length;
    assert(vecr_new(NULL, NULL) == VECR_BAD_ARGUMENT);
    assert(vecr_eval(r, NULL, NULL) == VECR_BAD_ARGUMENT);
    assert(vecr_eval(r, "'\xff'", NULL) == VECR_BAD_ARGUMENT);
    assert(vecr_doubles(NULL, 3, &value) == VECR_BAD_ARGUMENT);
    assert(vecr_doubles(&one, (size_t)-1, &value) == VECR_BAD_ARGUMENT);
    assert(vecr_limit(r, -1, 0, 0) == VECR_BAD_ARGUMENT && vecr_limit(r, NAN, 0, 0) == VECR_BAD_ARGUMENT);
    assert(vecr_get(r, "nothing", &value) == VECR_NOT_FOUND);
    OK(vecr_eval(r, "'text'", &value));
    assert(vecr_length(value, NULL) == VECR_BAD_ARGUMENT);
    assert(vecr_read_doubles(value, &doubles, &length) == VECR_WRONG_TYPE);
    OK(vecr_free(value));
}

static void errors_have_details(VecrInterpreter *r) {
    assert(vecr_eval(r, "1\n2 + nothing", NULL) == VECR_SCRIPT_ERROR);
    const VecrError *error = vecr_last_error();
    assert(strcmp(error->message, "object 'nothing' not found") == 0);
    assert(error->line == 2 && error->column == 5 && error->start == 6 && error->end == 13);
    assert(vecr_eval(r, "Sys.getenv('HOME')", NULL) == VECR_SCRIPT_ERROR);
    assert(strcmp(vecr_last_error()->class_name, "permissionError") == 0);
    assert(vecr_eval(r, "quit(status = 4)", NULL) == VECR_QUIT && vecr_last_error()->exit_status == 4);
}

static void limits_leave_the_interpreter_usable(VecrInterpreter *r) {
    OK(vecr_limit(r, 0, 1 << 20, 40));
    assert(vecr_eval(r, "try(runif(1e6))", NULL) == VECR_MEMORY_LIMIT);
    assert(vecr_eval(r, "f <- function() try(f()); f()", NULL) == VECR_DEPTH_LIMIT);
    OK(vecr_limit(r, 0.05, 0, 0));
    assert(vecr_eval(r, "repeat try(Sys.sleep(1))", NULL) == VECR_TIME_LIMIT);
    OK(vecr_limit(r, 0, 0, 0));
    assert(number(r, "e <- new.env(); e$self <- e; sum(1:4)") == 10);
}

static void values_go_in_and_come_out(VecrInterpreter *r) {
    const char *names[] = {"d", "i", "l", "s"}, *texts[] = {"\xc3\xa9t\xc3\xa9", NULL}, *const *strings;
    const double doubles[] = {1.5, vecr_na_double()}, *read_doubles;
    const int32_t integers[] = {7, VECR_NA_INTEGER}, *read_integers;
    VecrValue *items[4], *list, *copy, *item, *dim, *matrix;
    VecrType type;
    size_t length;
    OK(vecr_doubles(doubles, 2, &items[0]));
    OK(vecr_integers(integers, 2, &items[1]));
    OK(vecr_logicals(integers, 2, &items[2]));
    OK(vecr_strings(texts, 2, &items[3]));
    OK(vecr_list(names, items, 4, &list));
    OK(vecr_set(r, "x", list));
    assert(number(r, "identical(x, list(d = c(1.5, NA), i = c(7L, NA), l = c(TRUE, NA), s = c('\\u00e9t\\u00e9', NA)))"));

    OK(vecr_get(r, "x", &copy));
    OK(vecr_field(copy, "s", &item));
    OK(vecr_type(item, &type));
    OK(vecr_read_strings(item, &strings, &length));
    assert(type == VECR_STRING && length == 2 && strcmp(strings[0], texts[0]) == 0 && strings[1] == NULL);
    OK(vecr_free(item));
    OK(vecr_item(copy, 2, &item));
    OK(vecr_read_logicals(item, &read_integers, &length));
    assert(read_integers[0] == 1 && read_integers[1] == VECR_NA_INTEGER);
    OK(vecr_free(item));
    assert(vecr_item(copy, 4, &item) == VECR_NOT_FOUND);

    OK(vecr_integers((int32_t[]){1, 2}, 2, &dim));
    OK(vecr_with_attribute(items[0], "dim", dim, &matrix));
    OK(vecr_free(dim));
    OK(vecr_call(r, "t", &matrix, 1, &item));
    OK(vecr_attribute(item, "dim", &dim));
    OK(vecr_read_integers(dim, &read_integers, &length));
    OK(vecr_read_doubles(item, &read_doubles, &length));
    assert(read_integers[0] == 2 && read_doubles[0] == 1.5 && vecr_is_na(read_doubles[1]) && !vecr_is_na(NAN));

    void *handles[] = {items[0], items[1], items[2], items[3], list, copy, item, dim, matrix};
    for (size_t at = 0; at < sizeof handles / sizeof *handles; at++) OK(vecr_free(handles[at]));
}

struct Listener {
    VecrInterpreter *r;
    char heard[64];
};

static bool meddle(void *context, VecrStream stream, const char *text) {
    struct Listener *listener = context;
    strcat(listener->heard, text);
    assert(vecr_eval(listener->r, "1", NULL) == VECR_BUSY);
    if (stream == VECR_WARNING) OK(vecr_free(listener->r));
    return stream != VECR_MESSAGE;
}

static void a_callback_can_do_no_harm(void) {
    struct Listener listener = {0};
    OK(vecr_new(&(VecrOptions){.write = meddle, .context = &listener}, &listener.r));
    assert(vecr_run(listener.r, "1; message('two'); 3") == VECR_SYSTEM_ERROR);
    OK(vecr_eval(listener.r, "warning('four'); 5", NULL));
    assert(strcmp(listener.heard, "[1] 1\ntwo\nfour") == 0);
    assert(vecr_eval(listener.r, "1", NULL) == VECR_BAD_HANDLE);
}

int main(void) {
    VecrInterpreter *r;
    OK(vecr_new(NULL, &r));
    wrong_handles_are_errors(r);
    wrong_arguments_are_errors(r);
    errors_have_details(r);
    limits_leave_the_interpreter_usable(r);
    values_go_in_and_come_out(r);
    OK(vecr_free(r));
    a_callback_can_do_no_harm();
    return 0;
}
