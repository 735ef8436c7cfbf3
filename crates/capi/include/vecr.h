/* The C interface of vecr, an interpreter for numeric R scripts. Link with -lvecr_c.
 *
 * Nearly every function returns a VecrStatus, and gives its results through its last parameters. After any status
 * but VECR_OK, a handle that it was to give is NULL, and vecr_last_error() has the details.
 *
 * A handle belongs to the thread that made it, until vecr_free(). One that is NULL, freed, of another type or of
 * another thread gives VECR_BAD_HANDLE. Only vecr_interrupt() takes a handle from any thread.
 *
 * Text is UTF-8 and ends in a zero byte. Any other pointer must be NULL or valid for its stated length. vecr copies
 * what it keeps. A callback must return: no longjmp or exception may leave it.
 */

#ifndef VECR_H
#define VECR_H

/* `VECR_UPDATE_DOCS=1 cargo test -p vecr-capi` writes this file. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// `NA` among integers and logicals.
#define VECR_NA_INTEGER (-2147483647 - 1)

// How a call ended.
typedef enum VecrStatus {
  // It did its work.
  VECR_OK = 0,
  // A syntax error, or an R error that the script did not catch.
  VECR_SCRIPT_ERROR,
  // The script called `quit`.
  VECR_QUIT,
  // `vecr_interrupt` stopped the evaluation.
  VECR_INTERRUPTED,
  // The evaluation reached the time limit.
  VECR_TIME_LIMIT,
  // The evaluation reached the memory limit.
  VECR_MEMORY_LIMIT,
  // The evaluation reached the limit on nested calls.
  VECR_DEPTH_LIMIT,
  // The value is not of the type asked for.
  VECR_WRONG_TYPE,
  // There is no such variable, item or attribute.
  VECR_NOT_FOUND,
  // A handle is NULL, freed, of another type or of another thread.
  VECR_BAD_HANDLE,
  // Any other argument is invalid.
  VECR_BAD_ARGUMENT,
  // A callback used the interpreter that had called it.
  VECR_BUSY,
  // Output could not be written, or the system had no memory or thread to give.
  VECR_SYSTEM_ERROR,
  // A bug in vecr.
  VECR_PANIC,
} VecrStatus;

// What kind of text a script has produced.
typedef enum VecrStream {
  // From `print`, `cat` and top-level values.
  VECR_OUTPUT,
  // From `message`.
  VECR_MESSAGE,
  // The message of one warning, with no newline.
  VECR_WARNING,
} VecrStream;

// Which function reads a value.
typedef enum VecrType {
  // R's `NULL`, which has nothing to read.
  VECR_NULL,
  // `vecr_read_logicals`
  VECR_LOGICAL,
  // `vecr_read_integers`
  VECR_INTEGER,
  // `vecr_read_doubles`
  VECR_DOUBLE,
  // `vecr_read_strings`, which also gives the labels of a factor.
  VECR_STRING,
  // `vecr_item` and `vecr_field`, which also give the columns of a data frame.
  VECR_LIST,
  // A function, an environment, or anything else that only R code can read.
  VECR_OTHER,
} VecrType;

// An R session. Interpreters share nothing, so each thread can have its own.
typedef struct VecrInterpreter VecrInterpreter;

// Code that is parsed and ready to run.
typedef struct VecrProgram VecrProgram;

// Any R value. It never changes, and its data can go to any interpreter on its thread.
typedef struct VecrValue VecrValue;

// Receives a script's text, which lasts until it returns. To return false ends the evaluation.
typedef bool (*VecrWrite)(void *context, enum VecrStream stream, const char *text);

// How to set up an interpreter. With all zeros, scripts can reach nothing outside it.
typedef struct VecrOptions {
  // Receives what scripts say. If NULL, that goes to standard output and standard error.
  VecrWrite write;
  // Passed to `write`.
  void *context;
  // A directory that scripts may read, with all that is under it, or NULL.
  const char *read_directory;
  // One that they may read and write, or NULL.
  const char *write_directory;
  // Where relative paths start. If NULL, in the process's working directory.
  const char *working_directory;
  // Whether scripts may use a private `tempdir()`.
  bool allow_temporary_files;
  // Whether they may read the environment variables.
  bool allow_environment;
  // Whether they may read standard input.
  bool allow_input;
  // Whether they may do all of that, with any file.
  bool allow_all;
  // The most threads for vector work. If 0, one for each core.
  size_t threads;
} VecrOptions;

// The details of an error.
typedef struct VecrError {
  // What the call returned.
  enum VecrStatus status;
  // What went wrong.
  const char *message;
  // The first class of an R error, such as `simpleError` or `permissionError`, and otherwise empty.
  const char *class_name;
  // The line of the code at fault, from 1, or 0 if there is none.
  size_t line;
  // The character in that line, from 1.
  size_t column;
  // The first byte of the code at fault.
  size_t start;
  // The byte after its last.
  size_t end;
  // The status that the script gave to `quit`.
  int exit_status;
} VecrError;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Frees an interpreter, a program or a value, in any order.
//
// An interpreter first writes its open plots and files. It is freed even if that fails.
enum VecrStatus vecr_free(void *handle);

// Makes an interpreter. `options` may be NULL.
enum VecrStatus vecr_new(const struct VecrOptions *options, struct VecrInterpreter **r);

// Limits the time of each evaluation, the memory that scripts hold, and their nested calls. 0 is no limit.
//
// A script cannot catch the error, and the interpreter stays usable.
enum VecrStatus vecr_limit(struct VecrInterpreter *r, double seconds, size_t bytes, size_t depth);

// Stops the evaluation in progress or, if there is none, the next. Any thread may call it, but no signal handler.
enum VecrStatus vecr_interrupt(struct VecrInterpreter *r);

// Withdraws an interruption that came too late for the evaluation that it was meant for.
enum VecrStatus vecr_clear_interrupt(struct VecrInterpreter *r);

// Sets a global variable. The value is shared, not copied, and its handle is still the caller's to free.
enum VecrStatus vecr_set(struct VecrInterpreter *r, const char *name, const struct VecrValue *value);

// Sets a global variable to one number.
enum VecrStatus vecr_set_double(struct VecrInterpreter *r, const char *name, double number);

// Gives the value of a global variable.
enum VecrStatus vecr_get(struct VecrInterpreter *r, const char *name, struct VecrValue **value);

// Runs `code` and gives the value of its last statement, unless `result` is NULL. Values are not printed.
enum VecrStatus vecr_eval(struct VecrInterpreter *r, const char *code, struct VecrValue **result);

// Runs `code` as a script, printing each visible top-level value.
enum VecrStatus vecr_run(struct VecrInterpreter *r, const char *code);

// Parses `code`, to run many times.
enum VecrStatus vecr_prepare(struct VecrInterpreter *r, const char *code, struct VecrProgram **program);

// Like `vecr_eval`, for a program.
enum VecrStatus vecr_execute(struct VecrInterpreter *r, const struct VecrProgram *program, struct VecrValue **result);

// Like `vecr_execute`, among the columns of a data frame or the items of a named list, as R's `with` does.
enum VecrStatus vecr_execute_with(struct VecrInterpreter *r,
                                  const struct VecrProgram *program,
                                  const struct VecrValue *data,
                                  struct VecrValue **result);

// Calls the R function `name` on `count` arguments, and gives its value unless `result` is NULL.
enum VecrStatus vecr_call(struct VecrInterpreter *r,
                          const char *name,
                          struct VecrValue *const *arguments,
                          size_t count,
                          struct VecrValue **result);

// Gives the type of a value.
enum VecrStatus vecr_type(const struct VecrValue *value, enum VecrType *kind);

// Gives the length of a value.
enum VecrStatus vecr_length(const struct VecrValue *value, size_t *length);

// Reads a double, an integer or a logical of length one.
enum VecrStatus vecr_read_double(const struct VecrValue *value, double *number);

// Gives the elements of a double vector, without a copy. They last until the handle is freed.
enum VecrStatus vecr_read_doubles(const struct VecrValue *value, const double **elements, size_t *length);

// The same for an integer vector.
enum VecrStatus vecr_read_integers(const struct VecrValue *value, const int32_t **elements, size_t *length);

// The same for a logical vector: 1, 0 or `VECR_NA_INTEGER`.
enum VecrStatus vecr_read_logicals(const struct VecrValue *value, const int32_t **elements, size_t *length);

// Gives the strings of a character vector or a factor, with NULL for `NA`. They last until the handle is freed.
enum VecrStatus vecr_read_strings(const struct VecrValue *value, const char *const **elements, size_t *length);

// Gives the item of a list or the element of a vector at `index`, counted from 0.
enum VecrStatus vecr_item(const struct VecrValue *value, size_t index, struct VecrValue **item);

// Gives the first item or element that has `name`.
enum VecrStatus vecr_field(const struct VecrValue *value, const char *name, struct VecrValue **item);

// Gives an attribute, such as `names` or `dim`.
enum VecrStatus vecr_attribute(const struct VecrValue *value, const char *name, struct VecrValue **attribute);

// The last error on this thread, or NULL if there has been none. It is valid until the next.
const struct VecrError *vecr_last_error(void);

// `NA` among doubles, which is one of the NaNs.
double vecr_na_double(void);

// Whether `number` is `NA`, and not just any NaN.
bool vecr_is_na(double number);

// Makes a double vector.
enum VecrStatus vecr_doubles(const double *elements, size_t length, struct VecrValue **value);

// Makes an integer vector.
enum VecrStatus vecr_integers(const int32_t *elements, size_t length, struct VecrValue **value);

// Makes a logical vector. 0 is false, `VECR_NA_INTEGER` is `NA`, and the rest are true.
enum VecrStatus vecr_logicals(const int32_t *elements, size_t length, struct VecrValue **value);

// Makes a character vector. NULL is `NA`.
enum VecrStatus vecr_strings(const char *const *elements, size_t length, struct VecrValue **value);

// Makes a list, with names unless `names` is NULL. The items are shared, and their handles stay the caller's.
enum VecrStatus vecr_list(const char *const *names,
                          struct VecrValue *const *items,
                          size_t length,
                          struct VecrValue **value);

// Makes a data frame of `count` columns of one length. They are shared, and their handles stay the caller's.
enum VecrStatus vecr_data_frame(const char *const *names,
                                struct VecrValue *const *columns,
                                size_t count,
                                struct VecrValue **value);

// Makes a value like `original` with an attribute set, such as the `dim` that makes a vector a matrix.
enum VecrStatus vecr_with_attribute(const struct VecrValue *original,
                                    const char *name,
                                    const struct VecrValue *attribute,
                                    struct VecrValue **value);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* VECR_H */
