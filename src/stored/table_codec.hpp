#pragma once

#include "reduce/remains.hpp"
#include "stored/codec.hpp"

// The first line of a table. A task and a heading are only ever compared, so they are not read.
namespace enprise::stored {

Json from_task(const Task& task);
Json from_heading(const Rules& rules, const TableHeading& heading);

Json from_notes(const Rules& rules, const TableNotes& notes);
TableNotes to_notes(const Rules& rules, const Json& json);

}  // namespace enprise::stored
