// What the files in commands/ all need: to register, to read the shared flags, and to print text or JSON.
#pragma once

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "cli/settings.hpp"
