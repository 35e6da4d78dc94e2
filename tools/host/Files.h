#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Paths as `FileSystem` has them (absolute, normalized, with forward slashes), and writing.
namespace inclint::cli {

const std::string& workingFolder();
/// A path from the command line, resolved against the working folder.
std::string absolutePath(const std::string& path);
std::string relativePath(const std::string& path, const std::string& folder);
/// As users see paths: relative to the working folder. A name that is no path, such as `--vars`, stays as it is.
std::string shownPath(const std::string& path);
/// A path or other text as one word of a POSIX shell, for a command that users will paste.
std::string quotedForShell(const std::string& text);
/// With links followed, so that a file has one name. The file need not exist.
std::string realPath(const std::string& path);
/// The root is its own parent.
std::string parentOf(const std::string& path);
/// The nearest folder, from `start` upwards, that holds `name`.
std::optional<std::string> nearestFolderWith(const std::string& name, std::string start);

/// Replaces or creates a file, and its folders, so that a reader or a crash sees all of the old bytes or all of the
/// new. Permissions are kept, a link is followed, and a device or a pipe is written to. Throws `Failure`.
void writeAtomically(const std::string& path, std::string_view bytes);
/// The same for a file that the user did not name, and that only its owner may read. A link in its place, which a
/// repository could hold, is replaced.
void writePrivateFile(const std::string& path, std::string_view bytes);
/// Creates a folder if need be, and closes it to other users. Throws `Failure`, also if it is a link.
void makePrivateFolder(const std::string& path);

}  // namespace inclint::cli
