package io.zferry.cli.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.batch.BatchWriter;
import io.zferry.batch.StructColumn;
import io.zferry.decode.Reject;
import io.zferry.error.ControlCharacters;
import io.zferry.format.FileFormat;
import io.zferry.framing.Boundary;
import io.zferry.read.Dataset;
import io.zferry.read.Opener;
import io.zferry.read.Range;
import io.zferry.read.RangeReader;
import io.zferry.read.RangeResult;
import io.zferry.read.RangeVerifier;
import io.zferry.read.ReadPlan;
import io.zferry.read.RowSink;
import io.zferry.read.Source;
import io.zferry.read.Sources;
import io.zferry.schema.TableSchema;
import io.zferry.shape.OutputTable;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Prints a dataset's first records, with no pipeline. */
public final class Preview {
  private final ReadPlan plan;
  private final Format format;
  private final long limit;
  private final OutputStream out;
  private final Consumer<String> notes;

  /** How records are printed. */
  public enum Format {
    TABLE,
    JSONL,
    HEX
  }

  /**
   * Makes a preview.
   *
   * @param notes hears of each reject that is within the limit
   */
  public Preview(
      ReadPlan plan, Format format, long limit, OutputStream out, Consumer<String> notes) {
    this.plan = plan;
    this.format = format;
    this.limit = limit;
    this.out = out;
    this.notes = notes;
  }

  /**
   * Prints records.
   *
   * @param examined hears of each source before its records
   */
  public void show(List<Dataset> datasets, Consumer<Source> examined) throws IOException {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    if (format == Format.HEX) {
      try {
        HexDump dump = new HexDump(plan, limit, text);
        for (Dataset dataset : datasets) {
          dump.print(dataset, examined);
        }
      } finally {
        text.flush();
      }
      return;
    }
    List<Source> sources = new ArrayList<>();
    for (Dataset dataset : datasets) {
      sources.add(Sources.examine(plan, dataset, Opener.FILES));
    }
    sources.forEach(examined);
    List<BatchWriter> printers = new ArrayList<>();
    List<OutputTable> tables = plan.tables();
    for (int table = 0; table < tables.size(); table++) {
      String title = plan.splitsTables() ? tables.get(table).name() : "";
      printers.add(
          format == Format.JSONL
              ? jsonLines(tables.get(table).schema())
              : new RowTable(title, tables.get(table).schema(), text));
    }
    try {
      read(sources, printers);
    } finally {
      for (BatchWriter printer : printers) {
        printer.close();
      }
      text.flush();
    }
  }

  /** Each batch is out whole before the next, which may be another table's. */
  private BatchWriter jsonLines(TableSchema schema) {
    return new BatchWriter() {
      @Override
      public void write(StructColumn batch) throws IOException {
        try (BatchWriter lines = FileFormat.JSONL.open(schema, CloseShieldOutputStream.wrap(out))) {
          lines.write(batch);
        }
      }

      @Override
      public void close() {}
    };
  }

  /** One range for each part, each started where the last one ended, so nothing is guessed. */
  private void read(List<Source> sources, List<BatchWriter> printers) throws IOException {
    List<RangeResult> results = new ArrayList<>();
    long left = limit;
    long earlier = 0;
    Boundary next = Boundary.START;
    for (Range range : Range.whole(sources)) {
      Source source = sources.get(range.source());
      earlier = range.start() == 0 ? 0 : earlier;
      RangeResult result =
          RangeReader.read(
              plan, source, range, next, Opener.FILES, new Sink(source, earlier, left, printers));
      results.add(result);
      earlier += result.counts().records();
      left -= result.counts().dataRecords();
      next = result.end();
      if (next == null) {
        boolean failed =
            result.fault() != null
                || result.counts().rejects() > plan.options().maxRejects().allowed(Long.MAX_VALUE);
        if (!failed) {
          return;
        }
        break;
      }
    }
    RangeVerifier.of(
        plan,
        sources,
        results,
        (range, start) -> {
          throw new IllegalStateException("every range began at a known boundary");
        });
  }

  private final class Sink implements RowSink {
    private final Source source;
    private final long earlier;
    private final long wanted;
    private final List<BatchWriter> printers;

    Sink(Source source, long earlier, long wanted, List<BatchWriter> printers) {
      this.source = source;
      this.earlier = earlier;
      this.wanted = wanted;
      this.printers = printers;
    }

    @Override
    public void rows(int table, StructColumn rows) throws IOException {
      printers.get(table).write(rows);
    }

    @Override
    public void reject(Reject reject) {
      if (plan.options().maxRejects().amount().signum() > 0) {
        notes.accept(
            "Rejected: "
                + ControlCharacters.of(source.name())
                + ", "
                + reject.after(earlier).describe());
      }
    }

    @Override
    public boolean wantsOneOrder() {
      return format == Format.JSONL;
    }

    @Override
    public long wantedRecords() {
      return wanted;
    }
  }
}
