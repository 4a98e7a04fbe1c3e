// An export of the checking runtime. It is not weak, so it replaces an ordinary one of that name.
#pragma once

#define CHECK_EXPORT extern "C" [[gnu::visibility("default")]]
