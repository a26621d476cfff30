// A session's early stages, kept beside its journal if it has one.
#pragma once

#include <filesystem>

#include "exec/session.hpp"
#include "journal/stage_file.hpp"

namespace luoshu::verbs {

class KeptStages final : public engines::Stages {
 public:
  enum class Access : std::uint8_t { read_write, read_only };
  explicit KeptStages(exec::Session& session, Access access = Access::read_write)
      : session_(session), journal_(session.options.journal), access_(access) {}

  void run(const Diagnostic& name, std::uint64_t units, const Work& work) override { session_.run(name, units, work); }
  [[nodiscard]] double memory() const override { return session_.memory(); }

  void keep(const std::string& name, const std::function<void(Block&)>& next) override {
    std::error_code ignored;
    if (access_ == Access::read_only || !std::filesystem::is_regular_file(journal_, ignored)) return;
    const std::string path = journal::stage_path(journal_, name);
    if (!journal::write_stage(path, next))
      session_.note(tell("cannot-write-stage", "cannot write {path}, so a later run will repeat that stage", path));
  }

  bool recall(const std::string& name, const std::function<void(const Block&)>& take) override {
    if (journal_.empty()) return false;
    const std::string path = journal::stage_path(journal_, name);
    const journal::StageFile found = journal::read_stage(path, take);
    if (found == journal::StageFile::damaged)
      session_.note(tell("stage-damaged", "{path} is damaged, so that stage is run again", path));
    if (found == journal::StageFile::whole) session_.statistic("recalled", path);
    return found == journal::StageFile::whole;
  }

 private:
  exec::Session& session_;
  const std::string& journal_;
  Access access_;
};

}  // namespace luoshu::verbs
