// The checker alone: the same as `quod check`, but linked without the solver.
#include "check_command.h"
#include "command_line.h"
#include "running.h"

int main(int argc, char** argv) {
  using namespace quod::cli;
  return exit_status_of([&] {
    Settings settings{.command = Command::Check};
    CLI::App app("Verifies, without solving, that a proof establishes the answers to a puzzle.", "quod-check");
    app.footer(
        "Exit status: 0 every answer is established, 1 the proof is rejected or an `expect` failed, 2 bad input,\n3 an "
        "answer is unknown.");
    app.set_version_flag("--version", "quod-check " QUOD_VERSION);
    add_check_options(app, settings);
    if (!parse(app, argc, argv)) return Exit::Answered;
    Console console(settings);
    run_check(settings, console);
    return console.exit();
  });
}
