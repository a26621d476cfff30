// From invariants, which are never 0, to numbers of the same width, by open addressing.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <new>
#include <utility>
#include <vector>

namespace luoshu::engines::latin {

// Look-ups at random in a large table are much faster if it lies in huge pages.
template <class Item>
struct HugePages {
  using value_type = Item;
  static constexpr std::size_t kPage = 2 << 20;
  static std::align_val_t alignment(std::size_t items) {
    return std::align_val_t{items * sizeof(Item) >= kPage ? kPage : alignof(Item)};
  }

  Item* allocate(std::size_t items) {
    void* memory = ::operator new(items * sizeof(Item), alignment(items));
#ifdef MADV_HUGEPAGE
    if (items * sizeof(Item) >= kPage) madvise(memory, items * sizeof(Item), MADV_HUGEPAGE);
#endif
    return static_cast<Item*>(memory);
  }
  void deallocate(Item* memory, std::size_t items) { ::operator delete(memory, alignment(items)); }
  bool operator==(const HugePages&) const = default;
};

template <class Word>
class KeyMap {
 public:
  [[nodiscard]] const Word* find(Word key) const {
    const Slot& slot = slots_[slot_of(key)];
    return slot.key == 0 ? nullptr : &slot.number;
  }
  // Without a branch: the number if the key lies at its first place, or else 0.
  [[nodiscard]] Word find_at_once(Word key) const {
    const Slot slot = slots_[home_of(key)];
    return slot.number & -static_cast<Word>(slot.key == key);
  }
  void prefetch(Word key) const { __builtin_prefetch(&slots_[home_of(key)]); }

  void set(Word key, Word number) {
    // Sparse while it fits a cache, so that the first probe nearly always hits; dense once memory counts.
    constexpr std::size_t kLargestSparse = (16 << 20) / sizeof(Slot);
    if (size_ >= (slots_.size() < kLargestSparse ? slots_.size() / 4 : slots_.size() / 3 * 2)) grow();
    Slot& slot = slots_[slot_of(key)];
    size_ += slot.key == 0 ? 1 : 0;
    slot = {key, number};
  }

 private:
  struct Slot {
    Word key = 0;
    Word number = 0;
  };
  using Slots = std::vector<Slot, HugePages<Slot>>;

  [[nodiscard]] std::size_t home_of(Word key) const { return (key * std::uint64_t{0x9E3779B97F4A7C15}) >> shift_; }
  [[nodiscard]] std::size_t slot_of(Word key) const {
    std::size_t at = home_of(key);
    while (slots_[at].key != key && slots_[at].key != 0) at = (at + 1) & (slots_.size() - 1);
    return at;
  }
  void grow() {
    const Slots old = std::exchange(slots_, Slots(2 * slots_.size()));
    --shift_;
    for (const Slot& slot : old) {
      if (slot.key != 0) slots_[slot_of(slot.key)] = slot;
    }
  }

  Slots slots_ = Slots(64);
  int shift_ = 64 - 6;
  std::size_t size_ = 0;
};

}  // namespace luoshu::engines::latin
