package io.zferry.journal.landing;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.Message;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.journal.entry.EntryBuffer;
import io.zferry.journal.entry.JournalEntry;
import io.zferry.layout.CodePage;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.json.StoredJson;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * The folder between the collector and the pipeline. A file counts only once the position names it,
 * and the position is replaced in one step, so either side may be killed at any time.
 */
public record Landing(String folder) implements Serializable {
  private static final int STREAM_BUFFER = 1 << 16;

  /** Writes a file's contents. */
  public interface Contents {
    void writeTo(OutputStream out) throws IOException;
  }

  public Landing {
    folder = folder.replaceFirst("(?<=.)/+$", "");
  }

  public String path(String name) {
    return folder + "/" + name;
  }

  public Optional<LandingCheckpoint> position() throws IOException {
    return StoredFiles.read(LandingCheckpoint.class, path("position.json"));
  }

  public void save(LandingCheckpoint position) throws IOException {
    replace("position.json", out -> out.write(StoredJson.write(position)));
  }

  /** Readers see the old file or the new one, and never a part. */
  public void replace(String name, Contents contents) throws IOException {
    String draft = path(name + ".draft");
    try (OutputStream out = FileStores.create(draft)) {
      contents.writeTo(out);
    }
    if (FileStores.isLocal(draft)) {
      try (FileChannel file = FileChannel.open(Path.of(draft), StandardOpenOption.WRITE)) {
        file.force(true);
      }
    }
    FileStores.move(List.of(draft), List.of(path(name)));
  }

  /** Writes a file under gzip, whose checksum guards it. */
  public void land(String name, Contents contents) throws IOException {
    replace(
        name,
        file -> {
          try (OutputStream out = new BufferedOutputStream(new QuickGzip(file), STREAM_BUFFER)) {
            contents.writeTo(out);
          }
        });
  }

  /** The default level would keep the collector slower than its network. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, STREAM_BUFFER);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  public InputStream open(String name) throws IOException {
    return new BufferedInputStream(
        new GZIPInputStream(FileStores.open(path(name), 0), STREAM_BUFFER), STREAM_BUFFER);
  }

  public static String bufferName(int number) {
    return String.format(Locale.ROOT, "entries/%010d.rjne0200.gz", number);
  }

  public List<JournalEntry> entries(int buffer, CodePage page) throws IOException {
    String name = bufferName(buffer);
    try (InputStream in = open(name)) {
      return EntryBuffer.of(path(name), EntryBuffer.read(path(name), in), page).entries();
    } catch (FileNotFoundException | NoSuchFileException | ZipException | EOFException lost) {
      throw lost(name, lost);
    }
  }

  public ZferryException lost(String name, IOException cause) {
    return new ZferryException(
        ZferryException.Kind.DATA,
        Message.of(
            "%s is missing or damaged. Restore it, or discard the changes so far with %s.",
            path(name), option("resnapshot")),
        cause);
  }
}
