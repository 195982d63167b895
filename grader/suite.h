/* What an exercise's suite defines. It is the only header that most suites need.
 * docs/writing-an-exercise.md shows how to write one. */
#pragma once

#include "checker/metrics.h"
#include "common/kinds.h"
#include "grader/course/submission.h"
#include "grader/judge/cases/case.h"
#include "grader/judge/runs/outcome.h"

#include <math.h>

typedef struct Attempt Attempt;

typedef struct {
    const Shape *shapes;
    size_t count;
} Shapes;

#define SHAPES(...)                                                                \
    {                                                                              \
        (const Shape[]){__VA_ARGS__}, G_N_ELEMENTS(((const Shape[]){__VA_ARGS__})) \
    }

/* One line of the verdict. Its function passes by adding no finding; see judge/attempt.h. */
typedef struct Criterion {
    const char *title;
    int weight;
    Part part;    /* the file that it judges */
    bool is_gate; /* if it fails, the later ones about that file are not run */
    bool needs_simulator;
    bool needs_both_parts;
    void (*judge)(Attempt *attempt, const struct Criterion *criterion);
    const void *data;
} Criterion;

/* Marks a count of the simulator's: full marks up to `full`, none from `none` on. */
typedef struct {
    Shape shape;
    Metric metric;
    double full, none;
    const char *advice;
} Threshold;

void judge_mark(Attempt *attempt, const Criterion *criterion);
#define MARK(title_, weight_, ...)                                                            \
    {                                                                                         \
        .title = (title_), .weight = (weight_), .part = PART_KERNEL, .needs_simulator = true, \
        .judge = judge_mark, .data = &(const Threshold)                                       \
        {                                                                                     \
            __VA_ARGS__                                                                       \
        }                                                                                     \
    }

/* Looks at what a host did on the largest small case, which it got right. */
typedef struct {
    void (*look)(Attempt *attempt, const Outcome *outcome);
} Rule;

void judge_rule(Attempt *attempt, const Criterion *criterion);
#define RULE(title_, weight_, look_)                                                    \
    {                                                                                   \
        .title = (title_), .weight = (weight_), .part = PART_HOST, .judge = judge_rule, \
        .data = &(const Rule)                                                           \
        {                                                                               \
            look_                                                                       \
        }                                                                               \
    }

typedef enum { RESOURCE_ARITHMETIC, RESOURCE_MEMORY } Resource;

/* What is timed after a pass, and shown beside the solution's speed and the device's peak. */
typedef struct {
    Resource resource;
    double (*work)(Shape shape); /* the operations or bytes that the job needs at least */
    Shapes shapes; /* growing: from milliseconds on a laptop's CPU to what fills a large GPU */
} Speed;

/* A file, such as a picture, that `clbook run` makes from what the student's code computes. */
typedef struct {
    const char *extension; /* as in "bmp"; see grader/judge/cases/bitmap.h */
    Shape shape;           /* run on the device, and not compared */
    /* Appends the file's bytes. Returns a few sentences about them, which the caller frees. */
    char *(*make)(const Outcome *outcome, GString *file);
} DemoOutput;

/* A change to the solution's kernel that brings in SECRET. Every match is replaced. */
typedef struct {
    const char *from, *to;
} Alteration;

enum { MOST_ALTERATIONS = 4, MOST_EXTRA_CRITERIA = 6 };

typedef struct {
    void (*make_case)(Case *test);
    Shapes small; /* for the simulator and the device, smallest first */
    Shapes large; /* for the device only */

    const char *kernel_options;
    const char *needs_extension; /* a device without it skips the exercise */
    bool needs_images;           /* and so does one without these */
    /* The simulator's limits on instructions, for a work-item and a case, if the defaults are low.
     */
    json_int_t item_steps, total_steps;

    /* The host function, without a semicolon. A file NAME.driver.c beside the suite replaces the
     * generated call. */
    const char *prototype;
    const char *host_flags;
    const char *(*error_name)(int code); /* of another library's, or NULL to take it for OpenCL's */
    Alteration alterations[MOST_ALTERATIONS];
    bool skips_failure_paths; /* only where the contract promises nothing of failed calls */
    bool needs_its_queries; /* going on without a query's answer is no recovery from its failure */

    /* For answers that cannot be compared element by element. It returns NULL, or a message that
     * the caller frees. */
    char *(*verify)(const Outcome *outcome);

    /* Tells the cause of a wrong answer from what the host did, in place of the table of values; on
     * the same terms. What follows the first line is advice. */
    char *(*diagnose)(const Outcome *outcome);

    Criterion extra[MOST_EXTRA_CRITERIA];
    Speed speed;
    DemoOutput demo;
} ExerciseSuite;

/* Each suite defines this. */
extern const ExerciseSuite suite;
