package io.zferry.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.StructColumn;
import io.zferry.copybook.Copybook;
import io.zferry.decode.Reject;
import io.zferry.files.FileEntry;
import io.zferry.layout.CodePage;
import io.zferry.options.Framing;
import io.zferry.options.ReadOptions;
import io.zferry.options.ReadOptions.Setting;
import io.zferry.read.RangeVerifier.Proved;
import io.zferry.read.RangeVerifier.ProvedRange;
import io.zferry.schema.TableSchema;
import io.zferry.text.JsonLinesWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads bytes in memory as a pipeline reads a file: in ranges, which are then proved. */
public record Reader(Copybook copybook, ReadOptions options) {
  /** The rows as JSON, with single quotes for double ones, and all that was found beside them. */
  public record Result(List<List<String>> tables, List<Reject> rejects, Proved proved, int redone) {
    public List<String> rows() {
      return tables.get(0);
    }

    public Framing framing() {
      return proved.sources().get(0).source().framing();
    }
  }

  /** A reader for data description entries, and options of the form {@code name=value}. */
  public static Reader of(String entries, String... options) {
    return new Reader(
            Copybook.of("test.cpy", entries.replace(". ", ".\n").indent(7)), ReadOptions.DEFAULTS)
        .with(options);
  }

  public Reader with(String... more) {
    List<Setting> settings =
        Stream.of(more)
            .map(option -> option.split("=", 2))
            .map(parts -> new Setting(parts[0], parts.length == 1 ? "true" : parts[1]))
            .toList();
    return new Reader(copybook, options.and(new ReadOptions(settings)));
  }

  public static byte[] bytes(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  /** Text in the code page 037, as hexadecimal digits. */
  public static String ebcdic(String text) {
    return HexFormat.of().formatHex(text.getBytes(CodePage.IBM037.charset()));
  }

  public List<String> rows(String hex) {
    return read(bytes(hex)).rows();
  }

  public Result read(String hex) {
    return read(bytes(hex));
  }

  public Result read(byte[] data) {
    Opener opener = opener(Map.of("test.dat", data));
    try {
      return read(Dataset.of(new FileEntry("test.dat", data.length), opener), opener);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  public static Opener opener(Map<String, byte[]> files) {
    return (file, position) ->
        new ByteArrayInputStream(
            files.get(file.path()), (int) position, files.get(file.path()).length);
  }

  public Result read(Dataset dataset, Opener opener) throws IOException {
    ReadPlan plan = ReadPlan.of(copybook, options);
    Source source = Sources.examine(plan, dataset, opener);
    Map<Range, Collected> collected = new HashMap<>();
    List<Range> attempts = new ArrayList<>();
    RangeVerifier.Redo read =
        (range, start) -> {
          attempts.add(range);
          collected.put(range, new Collected(plan.schemas()));
          return RangeReader.read(plan, source, range, start, opener, collected.get(range));
        };
    List<RangeResult> results = new ArrayList<>();
    for (Range range : Range.split(List.of(source), plan, 1 << 20)) {
      results.add(read.read(range, null));
    }
    Proved proved = RangeVerifier.of(plan, List.of(source), results, read);
    Collected all = new Collected(plan.schemas());
    for (ProvedRange range : proved.ranges()) {
      Collected own = collected.get(range.range());
      IntStream.range(0, all.tables.size())
          .forEach(table -> all.tables.get(table).addAll(own.tables.get(table)));
      own.rejects.forEach(reject -> all.reject(reject.after(range.earlierRecords())));
    }
    return new Result(all.tables, all.rejects, proved, attempts.size() - results.size());
  }

  private static final class Collected implements RowSink {
    private final List<TableSchema> schemas;
    private final List<List<String>> tables = new ArrayList<>();
    private final List<Reject> rejects = new ArrayList<>();

    Collected(List<TableSchema> schemas) {
      this.schemas = schemas;
      schemas.forEach(schema -> tables.add(new ArrayList<>()));
    }

    @Override
    public void rows(int table, StructColumn rows) throws IOException {
      ByteArrayOutputStream json = new ByteArrayOutputStream();
      try (BatchWriter writer = new JsonLinesWriter(schemas.get(table), json)) {
        writer.write(rows);
      }
      tables.get(table).addAll(List.of(json.toString(UTF_8).replace('"', '\'').split("\n")));
    }

    @Override
    public void reject(Reject reject) {
      rejects.add(reject);
    }
  }
}
