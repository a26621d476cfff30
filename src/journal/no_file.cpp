// In place of file.cpp, for a build without journals.
#include "journal/file.hpp"

namespace luoshu::journal {
namespace {

[[noreturn]] void refuse() { throw BadInput(tell("no-journals", "this build of Luoshu has no journals")); }

}  // namespace

JournalContents read_journal(const std::string& /*path*/, HeaderReader /*read_header*/) { refuse(); }
Journal::Journal(const std::string& /*path*/, HeaderReader /*read_header*/) { refuse(); }
Journal::~Journal() = default;
void Journal::begin(const JournalHeader& /*header*/, std::optional<Shard> /*shard*/) { refuse(); }
void Journal::record(std::uint64_t /*unit*/, const engines::Counts& /*counts*/) { refuse(); }
void Journal::flush() { refuse(); }
void Journal::finish() { refuse(); }

}  // namespace luoshu::journal
