package io.canopy.cli.browse;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/**
 * A file that is written whole or not at all: a draft beside it takes its place once it is safely
 * on the disk.
 */
final class PageFile {
  private final Path target;

  private PageFile(Path target) {
    this.target = target;
  }

  /**
   * Returns a file, or the one that a link names, so that a bad place is refused before any work.
   *
   * @throws IOException with the cause in words
   */
  static PageFile at(Path path) throws IOException {
    boolean exists = Files.exists(path);
    if (exists && !Files.isRegularFile(path)) {
      throw new IOException(Files.isDirectory(path) ? "it is a folder" : "it is no regular file");
    }
    Path target = exists ? path.toRealPath() : path.toAbsolutePath();
    Path folder = requireNonNull(target.getParent());
    if (!Files.isDirectory(folder)) {
      throw new IOException("there is no folder " + folder);
    } else if (!Files.isWritable(folder) || (exists && !Files.isWritable(target))) {
      throw new IOException("permission denied");
    }
    return new PageFile(target);
  }

  /** Replaces the file, which keeps its permissions. If this throws, the file is as it was. */
  void write(byte[] content) throws IOException {
    Path draft = target.resolveSibling(".canopy-" + UUID.randomUUID() + ".tmp");
    draft.toFile().deleteOnExit(); // For Ctrl-C.
    try {
      try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
        PosixFileAttributeView old =
            Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (old != null && Files.exists(target)) {
          Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
        }
        out.write(content);
        out.getFD().sync();
      }
      Files.move(draft, target, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
