// A new family is one row of the table.
#include "cli/help.hpp"
#include "model/families.hpp"
#include "regenerate/completion.hpp"
#include "support.hpp"

namespace luoshu::test {

TEST(ToyFamily, OneRowIsCountedAndAppearsInHelpAndCompletion) {
  const auto rising_rows = [](model::Size size, const model::Extras&) {
    return model::Puzzle{.shape = model::Shape(size), .rules = {model::Increasing{model::rows_of(size)}}};
  };
  model::families().push_back({.name = "stairs",
                               .sizes = "RxC",
                               .summary = tell("family-stairs", "every row rises"),
                               .extras = {"steep"},
                               .build = rising_rows});
  EXPECT_EQ(count_of({.family = "stairs", .size = "2x3", .values = "1..5", .repeats = true}), "100");
  for (const std::string& text : {cli::help_text(nullptr), cli::bash_completion(), cli::zsh_completion()})
    EXPECT_TRUE(mentions(text, "stairs"));
  EXPECT_TRUE(mentions(cli::help_text(nullptr), "every row rises"));
  EXPECT_TRUE(mentions(cli::bash_completion(), "steep"));
  model::families().pop_back();
}

}  // namespace luoshu::test
