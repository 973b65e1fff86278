#include "child.h"

#include <absl/cleanup/cleanup.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

namespace quod::cli {

// The input is a file in memory, so that handing it over cannot block.
Child::Child(std::vector<std::string> arguments, const std::string& input) {
  const int source = memfd_create("request", MFD_CLOEXEC);
  std::array ends{-1, -1};
  const absl::Cleanup close_theirs = [&] {
    close(source);
    close(ends[1]);
  };
  if (source < 0 || pwrite(source, input.data(), input.size(), 0) != std::ssize(input) ||
      pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, source, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  const int failure = posix_spawn(&process_, "/proc/self/exe", &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    close(ends[0]);
    throw std::system_error(failure, std::generic_category());
  }
  output_ = ends[0];
}

Child::~Child() {
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  close(output_);
}

std::optional<std::string> Child::read(std::chrono::milliseconds patience) const {
  pollfd watched{.fd = output_, .events = POLLIN};
  if (poll(&watched, 1, static_cast<int>(patience.count())) <= 0) return "";
  std::string bytes(std::size_t{1} << 16, 0);
  const ssize_t count = ::read(output_, bytes.data(), bytes.size());
  if (count <= 0) return std::nullopt;
  bytes.resize(static_cast<std::size_t>(count));
  return bytes;
}

}  // namespace quod::cli
