// `quod survey`: one row of answers for each setting of some `let`s. docs/surveys.md is the manual.
#pragma once

#include "console.h"
#include "quod/cluster.h"

namespace quod::cli {

/// Shares the rows among threads, and among the helpers of Options::cluster if there is one. Throws InputError
/// and Unfinished.
Exit run_survey(const Input& input, const Settings& settings, Options options, Console& console);

/// Works on a leader's rows until it is dismissed.
void help_with_survey(Cluster& cluster, const Options& options);

/// The child process in which a thread has its rows solved.
Exit run_rows();

}  // namespace quod::cli
