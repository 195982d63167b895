#include "checker/simulator/run/job.h"

#include "checker/simulator/counts/traffic.h"
#include "checker/simulator/primitives.h"
#include "common/schema.h"

Job job;
GMutex job_lock;

static void begin(const SimulatorOptions *options)
{
    HOLD_JOB_LOCK;
    evidence_clear(&job.evidence);
    schema_clear(&simulation_schema, &job.summary);
    job = (Job){.options = *options};
    traffic_begin_job();
}

static EvidenceList take_evidence(void)
{
    HOLD_JOB_LOCK;
    const EvidenceList taken = job.evidence;
    job.evidence = (EvidenceList){0};
    return taken;
}

static Simulation summary(void)
{
    HOLD_JOB_LOCK;
    Simulation taken = job.summary;
    job.summary = (Simulation){0};
    traffic_summarise(&taken);
    taken.operations = job.options.counts_traffic ? (long)job.progress.operations : 0;
    taken.steps = (long)job.progress.steps;
    taken.is_stopped = job.progress.is_stopped;
    return taken;
}

SIM_EXPORT const Simulator clbook_simulator = {begin, take_evidence, summary};
