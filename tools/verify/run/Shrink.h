#pragma once

#include "tools/verify/run/Simulator.h"

namespace inclint::verify {

struct Failing {
  History history;
  Playback playback;
};

/// Drops the runs and events that a history does not need in order to break, by delta debugging. The first build keeps
/// a row of each kind that later runs get, since without one the history would be an empty start.
Failing shrink(Simulator& simulator, Failing failing);

}  // namespace inclint::verify
