#include "manual.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <iostream>

#include "quod/quod.h"

namespace quod::cli {
namespace {

std::vector<const CLI::App*> commands_of(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App* command) { return !command->get_group().empty(); });
}

std::vector<std::string> spellings_of(const CLI::Option& option) {
  std::vector<std::string> spellings;
  for (const std::string& letter : option.get_snames()) spellings.push_back("-" + letter);
  for (const std::string& word : option.get_lnames()) spellings.push_back("--" + word);
  return spellings;
}

/// What follows the option; empty for a flag.
std::string value_of(const CLI::Option& option) {
  if (option.get_expected_min() == 0) return "";
  const std::string name = option.get_type_name();
  return name.substr(name.starts_with(':') ? 1 : 0);
}

std::string games_for(const CLI::App& command) {
  const bool takes_game =
      command.get_option_no_throw("GAME") != nullptr || command.get_option_no_throw("NAME") != nullptr;
  return absl::StrJoin(takes_game ? library() : std::vector<LibraryGame>(), " ",
                       [](std::string* out, const LibraryGame& game) { *out += game.name; });
}

std::string roff(const std::string& text) {
  return absl::StrReplaceAll(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}, {"–", "\\(en"}});
}

std::string man_page(const CLI::App& app) {
  std::string page = fmt::format(R"(.TH QUOD 1 "" "quod {}" "User Commands"
.SH NAME
quod \- an exact solver for combinatorial games and puzzles
.SH SYNOPSIS
.B quod
.RI [ COMMAND "] [" OPTIONS ]
.SH DESCRIPTION
State the rules of a game or puzzle in a few lines, and quod gives the answer, the winning move or witness, and a proof.
.B quod\-check
verifies a proof as
.B quod check
does, but holds none of the solver.
.B quod\-mpi
is quod for the ranks of an MPI job.
.SH COMMANDS
)",
                                 version());
  for (const CLI::App* command : commands_of(app)) {
    page += fmt::format(".SS quod {}\n{}.\n", command->get_name(), roff(command->get_description()));
    for (const CLI::Option* option : command->get_options()) {
      if (option == command->get_help_ptr()) continue;
      const std::string name =
          option->get_positional() ? option->get_name() : absl::StrJoin(spellings_of(*option), ", ");
      page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", roff(name), roff(value_of(*option)),
                          roff(option->get_description()));
    }
  }
  const std::string footer = app.get_footer();
  const std::size_t examples = footer.find('\n') + 1;
  const std::size_t gap = footer.find("\n\n");
  return page +
         fmt::format(".SH EXAMPLES\n.nf\n{}\n.fi\n.SH EXIT STATUS\n{}\n", roff(footer.substr(examples, gap - examples)),
                     roff(footer.substr(gap + 2))) +
         ".SH FILES\nThe manual is in share/doc/quod, and examples and the library's games are in share/quod, under "
         "the "
         "folder in which quod is installed.\n";
}

std::string bash_completions(const CLI::App& app) {
  std::string names;
  std::string cases;
  for (const CLI::App* command : commands_of(app)) {
    names += command->get_name() + " ";
    std::string options;
    for (const CLI::Option* option : command->get_options()) {
      for (const std::string& spelling : spellings_of(*option)) options += spelling + " ";
    }
    cases += fmt::format("    {}) options='{}' words='{}' ;;\n", command->get_name(), options, games_for(*command));
  }
  return fmt::format(R"sh(_quod() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} options='--help --version' words='{}'
  ((COMP_CWORD == 1)) || case ${{COMP_WORDS[1]}} in
{}  esac
  [[ $current != -* ]] || words=$options
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  if ((COMP_CWORD > 1)) && [[ $current != -* ]]; then
    mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -- "$current")
  fi
}}
complete -o filenames -F _quod quod
)sh",
                     names, cases);
}

std::string zsh_completions(const CLI::App& app) {
  const auto quoted = [](const std::string& text) {
    return absl::StrReplaceAll(text, {{"'", "'\\''"}, {"[", "\\["}, {"]", "\\]"}, {":", "\\:"}, {"`", ""}});
  };
  std::string names;
  std::string cases;
  for (const CLI::App* command : commands_of(app)) {
    names += fmt::format("    '{}:{}'\n", command->get_name(), quoted(command->get_description()));
    cases += fmt::format("  {}) _arguments", command->get_name());
    for (const CLI::Option* option : command->get_options()) {
      const std::string value = value_of(*option);
      for (const std::string& spelling : spellings_of(*option)) {
        cases += fmt::format(" \\\n    '*{}[{}]{}'", spelling, quoted(option->get_description()),
                             value.empty() ? "" : ":" + quoted(value) + ":_files");
      }
    }
    cases += fmt::format(" \\\n    '*: :{{_files; compadd {}}}' ;;\n", games_for(*command));
  }
  return fmt::format(R"(#compdef quod
if ((CURRENT == 2)); then
  local -a names=(
{}  )
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

}  // namespace

void add_manual_options(CLI::App& app) {
  const auto describe = [&app](const std::string& form) {
    std::cout << (form == "man" ? man_page(app) : form == "bash" ? bash_completions(app) : zsh_completions(app));
    throw CLI::Success();
  };
  app.add_option_function<std::string>("--describe", describe)->check(CLI::IsMember({"man", "bash", "zsh"}))->group("");
}

}  // namespace quod::cli
