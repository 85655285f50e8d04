#pragma once

#include <cstddef>

namespace enprise {

/// The cores that this process may use.
int usable_cores();

/// Bytes that this process could still take, by the tightest of the machine's free memory, its
/// control group and its resource limits.
std::size_t available_memory();

/// Bytes of this process now in memory; 0 where the system does not say.
std::size_t resident_memory();

}  // namespace enprise
