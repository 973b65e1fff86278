#include "running.h"

#include <iostream>

#include "inputs.h"
#include "quod/check.h"

namespace quod::cli {

int exit_status_of(const std::function<Exit()>& program) {
  try {
    return code_of(program());
  } catch (const InputError& error) {
    std::cerr << render_text(error.diagnostic(), "error");
    return code_of(Exit::BadInput);
  } catch (const std::bad_alloc&) {
    std::cerr << "quod: the system has no more memory to give\n";
    return code_of(Exit::Limit);
  } catch (const std::exception& fault) {
    std::cerr << "quod: internal error: " << fault.what()
              << "\n  this is a fault in quod; please report it with the puzzle\n";
    return code_of(Exit::Fault);
  }
}

Options options_for(const Settings& settings, Console& console) {
  Options options = settings.options;
  options.on_progress = [&console](const std::string& text) { console.progress(text); };
  options.on_warning = [&console](const Diagnostic& warning) { console.warn(warning); };
  return options;
}

void run_check(const Settings& settings, Console& console) {
  const std::string& proof = settings.operands.at(1);
  console.begin_file(settings.operands.at(0));
  try {
    Input input = read_game(settings.operands[0]);
    input.question = settings.question;
    if (input.text.starts_with("quod proof "))
      throw InputError({.message = input.name + " is a proof", .fix = "give the puzzle first, then its proof"});
    input.settings = settings.replacements;
    Verdict verdict = check(input, proof, options_for(settings, console));
    if (verdict.answers.empty())
      throw InputError({.message = input.name + " asks nothing, so nothing is proved",
                        .fix = "add an `ask` line, or give the question with --ask"});
    for (Answer& answer : verdict.answers) console.answer(std::move(answer));
    if (settings.explain) console.explain(verdict.argument);
  } catch (const InputError& error) {
    console.fail(error.diagnostic());
  } catch (const ProofRejected& rejection) {
    console.fail(
        {.message = proof + " is rejected: " + rejection.what(),
         .fix =
             "check it with the puzzle and `--set` that it was made from, or make it again with `quod solve --proof`"},
        Exit::Contradicted);
  }
  console.end_file();
}

}  // namespace quod::cli
