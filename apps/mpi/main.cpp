// quod-mpi: quod, with the ranks of an MPI job as its cluster. Rank 0 runs the command, and the others help.
#include <absl/cleanup/cleanup.h>

#include <csignal>
#include <filesystem>

#include "commands.h"
#include "mpi_cluster.h"
#include "run.h"
#include "running.h"
#include "survey.h"

namespace quod::cli {
namespace {

void help(Cluster& cluster, const Settings& settings) {
  // The leader ends the job in good order when it is interrupted.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_IGN);
  const int status = exit_status_of([&] {
    (settings.command == Command::Survey ? help_with_survey : help_with_cubes)(cluster, settings.options);
    return Exit::Answered;
  });
  if (status != 0) MPI_Abort(MPI_COMM_WORLD, status);
}

/// Ranks that were given different commands each work alone.
Exit run_on_ranks(Settings settings, const std::string& command_line) {
  MpiCluster cluster;
  const bool agreed = cluster.all_have(command_line);
  if (!agreed && cluster.leads() && settings.command == Command::Survey) {
    Console(settings).warn({.message = "the ranks differ in their command or folder, so each does a whole survey",
                            .fix = "to share one, start them all alike, in a folder that every machine has"});
  }
  if (!agreed || cluster.size() == 1) return run(settings);
  settings.options.cluster = &cluster;
  settings.options.threads = std::max(settings.options.threads, 1U);
  if (!cluster.leads()) {
    help(cluster, settings);
    return Exit::Answered;
  }
  const absl::Cleanup dismiss = [&] {
    for (std::size_t helper = 1; helper < cluster.size(); ++helper) cluster.send(helper, "");
  };
  return run(settings);
}

}  // namespace
}  // namespace quod::cli

int main(int argc, char** argv) {
  using namespace quod::cli;
  return obey_command_line(argc, argv, [&](const Settings& settings) {
    std::error_code ignored;
    std::string command_line = std::filesystem::current_path(ignored);
    for (int i = 1; i < argc; ++i) command_line.append(1, '\0').append(argv[i]);
    return is_shareable(settings.command) ? run_on_ranks(settings, command_line) : run(settings);
  });
}
