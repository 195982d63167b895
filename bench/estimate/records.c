#include "bench/estimate/records.h"

#include "bench/bench.h"
#include "checker/estimate/model.h"
#include "checker/simulator/simulator.h"
#include "common/schema.h"

#include <dlfcn.h>
#include <math.h>
#include <string.h>

static const double least_difference = 1.1;

static const char *cell_for(Table table, const char *name)
{
    LIST_EACH (row, table)
        if (g_str_equal((*row)[0], name))
            return (*row)[1];
    g_error("nothing is recorded for %s", name);
}

Records records_read(const char *set)
{
    g_auto(Table) times = table_read("bench/estimate/times.tsv");
    g_auto(Table) demands = table_read("bench/estimate/demands.tsv");
    const Benchmarks benchmarks = benchmarks_read();
    Records records = {0};
    LIST_EACH (benchmark, benchmarks) {
        if (set && !g_str_equal(benchmark->set, set))
            continue;
        Record *record = list_add(
            records,
            {benchmark, .nanoseconds = g_ascii_strtod(cell_for(times, benchmark->name), NULL)});
        const char *json = cell_for(demands, benchmark->name);
        if (!schema_parse(&demand_schema, json, strlen(json), &record->demand))
            g_error("the demand of %s cannot be read", benchmark->name);
    }
    return records;
}

bool record_demand(const Benchmark *benchmark, const char *library, Demand *demand, RtError *error)
{
    const Simulator *simulator = dlsym(dlopen(library, RTLD_NOW), SIMULATOR_SYMBOL);
    if (!simulator)
        return rt_fail(error, "%s is not the simulator", library);
    g_setenv("OCL_ICD_FILENAMES", library, TRUE);
    g_setenv("OCL_ICD_VENDORS", library, TRUE);
    RtDevice device;
    if (!bench_open_first(&device, error))
        return false;
    simulator->begin(&(SimulatorOptions){.counts_traffic = true, .samples_demand = true});
    bool ok = benchmark_run(benchmark, &device, DEMAND_OPTION, 1, NULL, error);
    rt_close(&device);
    const EvidenceList found = simulator->take_evidence();
    Simulation summary = simulator->summary();
    if (ok && (found.count || summary.demands.count != 1))
        ok = rt_fail(error, "%s: %s", benchmark->name,
                     found.count ? found.items->message : "no sample");
    if (ok)
        schema_copy(&demand_schema, summary.demands.items, demand);
    schema_clear(&simulation_schema, &summary);
    return ok;
}

Estimate record_estimate(const Record *record)
{
    Bound bound;
    const double time = model_time(&record->demand, model_weights, &bound);
    return (Estimate){lround(time), bound};
}

bool records_are_a_pair(const Record *faster, const Record *slower)
{
    return *faster->benchmark->ladder &&
           g_str_equal(faster->benchmark->ladder, slower->benchmark->ladder) &&
           slower->nanoseconds > least_difference * faster->nanoseconds;
}

Accuracy records_accuracy(Records records)
{
    Accuracy accuracy = {.count = records.count};
    g_autofree double *factors = g_new(double, records.count);
    LIST_EACH (record, records) {
        const long estimated = record_estimate(record).nanoseconds;
        const double ratio = (double)estimated / record->nanoseconds,
                     factor = fmax(ratio, 1 / ratio);
        factors[record - records.items] = factor;
        accuracy.within_twice += factor <= 2;
        accuracy.worst_factor = fmax(accuracy.worst_factor, factor);
        LIST_EACH (slower, records) {
            if (records_are_a_pair(record, slower)) {
                accuracy.pairs++;
                accuracy.pairs_in_order += record_estimate(slower).nanoseconds > estimated;
            }
        }
    }
    accuracy.median_factor = bench_median(factors, records.count);
    return accuracy;
}
