#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "commands.h"
#include "run.h"

namespace quod::cli {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// A script under mpirun may call `quod solve` on only some ranks, so that joins the others only if mpirun itself
/// started it.
bool should_join_ranks(Command command, const std::filesystem::path& program) {
  const std::string ranks = environment("OMPI_COMM_WORLD_SIZE");
  if (!is_shareable(command) || ranks.empty() || ranks == "1") return false;
  return command == Command::Survey ||
         (std::filesystem::path(environment("OMPI_COMMAND")).filename() == program.filename() &&
          environment("OMPI_NUM_APP_CTX") == "1");
}

/// Only quod-mpi is linked with MPI. Without it each rank can solve alone, but a survey would repeat its rows.
void hand_over_to_mpi(Command command, char** argv) {
  std::error_code ignored;
  execv(std::filesystem::read_symlink("/proc/self/exe", ignored).replace_filename("quod-mpi").c_str(), argv);
  if (command == Command::Survey)
    throw InputError({.message = "a survey under mpirun needs quod-mpi, which is not beside quod",
                      .fix = "install the quod-mpi package, or build quod again with Open MPI installed"});
}

}  // namespace
}  // namespace quod::cli

int main(int argc, char** argv) {
  using namespace quod::cli;
  return obey_command_line(argc, argv, [&](const Settings& settings) {
    if (should_join_ranks(settings.command, argv[0])) hand_over_to_mpi(settings.command, argv);
    return run(settings);
  });
}
