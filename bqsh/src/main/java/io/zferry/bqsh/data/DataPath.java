package io.zferry.bqsh.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.bqsh.flags.UsageException;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.storage.Bucket;
import io.zferry.error.ZferryException;
import io.zferry.files.FileEntry;
import io.zferry.format.FileFormat;
import io.zferry.input.RowFile;
import io.zferry.layout.Limits;
import io.zferry.zos.fetch.HostQuery;
import io.zferry.zos.host.Allocated;
import io.zferry.zos.host.DatasetOutput;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.HostDataset;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A data path: {@code DD:name}, {@code DSN:name}, {@code file:path} or {@code gs://...}. */
public record DataPath(Kind kind, String name) {
  private static final Pattern FORM =
      Pattern.compile("(?i)(DD|DSN|FILE):([^?]+)|(gs://[^/?]+/[^?*]+)");
  private static final int RDW = 4;

  /** The kinds of path. */
  public enum Kind {
    DD,
    DSN,
    FILE,
    OBJECT
  }

  public static DataPath of(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw new UsageException(
          text
              + " is refused: a path is DD:name, DSN:name, file:path or gs://bucket/name, with no options or wildcard.");
    }
    if (form.group(3) != null) {
      return new DataPath(Kind.OBJECT, text);
    }
    Kind kind = Kind.valueOf(form.group(1).toUpperCase(Locale.ROOT));
    return new DataPath(
        kind, kind == Kind.FILE ? form.group(2) : form.group(2).toUpperCase(Locale.ROOT));
  }

  public boolean isDataset() {
    return kind == Kind.DD || kind == Kind.DSN;
  }

  public Dd dd(StepContext step, Allocated.Disposition disposition) {
    return kind == Kind.DD
        ? Dd.require(name, "the dataset that the command uses")
        : step.allocate(name, disposition);
  }

  /** Opens the path as records. In a file or an object, they have the given length. */
  public HostDataset records(StepContext step, int lrecl) throws IOException {
    return isDataset()
        ? new HostDataset(dd(step, Allocated.Disposition.SHR))
        : new HostDataset(
            new Dd("INPUT", name), "FB", lrecl, new FixedRecords(List.of(() -> open(step)), lrecl));
  }

  /** The bytes of a file or an object. */
  public InputStream open(StepContext step) throws IOException {
    if (kind == Kind.FILE) {
      return Files.newInputStream(Path.of(name));
    }
    Bucket.Stored object = stored(step);
    return object.gzip() ? step.bucket().openGzip(object) : step.bucket().open(object);
  }

  /** Reads the path as text: a dataset as cards, and a file or an object as UTF-8. */
  public String text(StepContext step) throws IOException {
    if (isDataset()) {
      return HostQuery.text(dd(step, Allocated.Disposition.SHR), step.textOptions());
    }
    try (InputStream in = open(step)) {
      byte[] bytes = in.readNBytes(Limits.COPYBOOK_CHARACTERS);
      if (in.read() >= 0) {
        throw new UsageException(
            name + " has more than " + bytes.length + " bytes. Is it the right file?");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replace("\uFEFF", "");
    }
  }

  /** Writes a dataset's first records. Variable ones each follow an RDW. */
  public static void copyRecords(HostDataset dataset, long most, OutputStream out)
      throws IOException {
    ByteBuffer descriptor = ByteBuffer.allocate(RDW);
    boolean fixed = dataset.isFixed();
    int length;
    for (long count = 0; count < most && (length = dataset.next()) >= 0; count++) {
      if (!fixed) {
        if (length + RDW > HostDataset.LONGEST_BLOCK) {
          throw ZferryException.data(dataset.place() + " is too long for an RDW.");
        }
        out.write(descriptor.putInt(0, (length + RDW) << Short.SIZE).array());
      }
      out.write(dataset.record(), 0, length);
    }
  }

  /** Writes to the path. A file or an object is replaced only if the writer succeeds. */
  public void write(StepContext step, Bucket.Writer writer) throws IOException {
    switch (kind) {
      case OBJECT -> step.bucket().stream(name, false, Map.of(), writer);
      case FILE -> writeFile(writer);
      case DD, DSN -> DatasetOutput.write(dd(step, Allocated.Disposition.OLD), writer::writeTo);
    }
  }

  private void writeFile(Bucket.Writer writer) throws IOException {
    Path partial = Path.of(name + "." + UUID.randomUUID());
    try {
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial))) {
        writer.writeTo(out);
      }
      Files.move(partial, Path.of(name), StandardCopyOption.REPLACE_EXISTING);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Opens the path as a file of rows in the given format, whatever its extension. */
  public RowFile rows(StepContext step, FileFormat format) throws IOException {
    byte[] cards = isDataset() ? text(step).getBytes(UTF_8) : new byte[0];
    long size =
        switch (kind) {
          case DD, DSN -> cards.length;
          case FILE -> Files.size(Path.of(name));
          case OBJECT -> stored(step).size();
        };
    return new RowFile(
        name,
        new FileEntry(name + "." + format.extension(), size),
        (path, position) -> {
          InputStream in =
              switch (kind) {
                case DD, DSN -> new ByteArrayInputStream(cards);
                case FILE -> open(step);
                case OBJECT -> step.bucket().open(stored(step));
              };
          in.skipNBytes(position);
          return in;
        });
  }

  private Bucket.Stored stored(StepContext step) {
    return step.bucket()
        .find(name)
        .orElseThrow(() -> new UsageException(name + " does not exist."));
  }
}
