// Evaluates users' R formulas over a C program's own columns.
//
//   cargo build --release -p vecr-capi
//   cc examples/host.c -Icrates/capi/include -Ltarget/release -lvecr_c -o host
//   LD_LIBRARY_PATH=target/release ./host 'median(price)'

#include <stdio.h>
#include <stdlib.h>
#include <vecr.h>

enum { ROWS = 1000 };

// For the calls that no formula can make fail.
static void require(VecrStatus status) {
    if (status != VECR_OK) {
        fprintf(stderr, "%s\n", vecr_last_error()->message);
        exit(EXIT_FAILURE);
    }
}

static VecrValue *make_orders(void) {
    double price[ROWS];
    int32_t quantity[ROWS];
    for (int row = 0; row < ROWS; row++) {
        price[row] = 5 + row % 40 * 0.25;
        quantity[row] = row % 100 == 0 ? VECR_NA_INTEGER : 1 + row % 7;
    }
    VecrValue *columns[2], *orders;
    require(vecr_doubles(price, ROWS, &columns[0]));
    require(vecr_integers(quantity, ROWS, &columns[1]));
    require(vecr_data_frame((const char *[]){"price", "quantity"}, columns, 2, &orders));
    vecr_free(columns[0]);
    vecr_free(columns[1]);
    return orders;
}

static void show(VecrInterpreter *r, const VecrValue *orders, const char *formula) {
    VecrProgram *program = NULL;
    VecrValue *result = NULL;
    const double *numbers;
    size_t length;
    printf("%s\n   ", formula);
    if (vecr_prepare(r, formula, &program) != VECR_OK || vecr_execute_with(r, program, orders, &result) != VECR_OK ||
        vecr_read_doubles(result, &numbers, &length) != VECR_OK) {
        printf(" error: %s\n", vecr_last_error()->message);
    } else {
        for (size_t at = 0; at < length && at < 4; at++) {
            if (vecr_is_na(numbers[at])) {
                printf(" NA");
            } else {
                printf(" %g", numbers[at]);
            }
        }
        puts(length > 4 ? " ..." : "");
    }
    vecr_free(result);
    vecr_free(program);
}

int main(int argc, char **argv) {
    VecrInterpreter *r;
    require(vecr_new(NULL, &r));
    require(vecr_limit(r, 10.0, 64 << 20, 200));
    require(vecr_set_double(r, "tax", 0.2));
    VecrValue *orders = make_orders();

    if (argc == 1) {
        show(r, orders, "price * quantity * (1 + tax)");
        show(r, orders, "sum(price * quantity, na.rm = TRUE)");
        show(r, orders, "price * qauntity");
        show(r, orders, "Sys.getenv('HOME')");
        show(r, orders, "runif(1e9)");
    }
    for (int at = 1; at < argc; at++) {
        show(r, orders, argv[at]);
    }

    vecr_free(orders);
    require(vecr_free(r));
    return EXIT_SUCCESS;
}
