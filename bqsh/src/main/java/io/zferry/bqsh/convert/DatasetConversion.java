package io.zferry.bqsh.convert;

import io.zferry.bqsh.data.Copybooks;
import io.zferry.bqsh.data.StagedDataset;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.UsageException;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.storage.BucketFileStore;
import io.zferry.copybook.Copybook;
import io.zferry.error.Failure;
import io.zferry.error.ZferryException;
import io.zferry.format.FileFormat;
import io.zferry.options.ReadOption;
import io.zferry.print.Wording;
import io.zferry.read.ReadPlan;
import io.zferry.run.finish.Run;
import io.zferry.run.finish.RunFinisher;
import io.zferry.run.finish.RunResult;
import io.zferry.run.finish.RunTarget;
import io.zferry.run.finish.TargetId;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.RunStats;
import io.zferry.run.stats.TableStats;
import io.zferry.zos.control.Keyword;
import io.zferry.zos.host.HostDataset;
import io.zferry.zos.ship.Shipment;
import io.zferry.zos.ship.ShipmentSource;
import io.zferry.zos.ship.Shipper;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns one dataset into the files of a folder, on the host or off it. */
public final class DatasetConversion {
  /** Each piece is a file. */
  private static final int PIECE_BYTES = 32 << 20;

  /** What the decoder and the writer of one thread hold for each column, at the most. */
  private static final long COLUMN_BYTES = 32 << 10;

  private static final String STEM = "part";

  /** What becomes of the files that a folder already holds. */
  public enum Old {
    REFUSED,
    REPLACED,
    /** Those that were made from the same dataset are replaced, and the others stay. */
    REPLACED_IF_SAME_DATASET;

    public static Old of(Arguments arguments) {
      return arguments.flag("--replace") ? REPLACED : REFUSED;
    }
  }

  private final StepContext step;
  private final OutputFolder folder;
  private final Old old;
  private final HostDataset dataset;
  private final Copybook copybook;
  private final ShipmentSource source;

  /**
   * Checks the folder and the copybook. {@code tolerated} is the share of records that may be bad.
   */
  public DatasetConversion(
      StepContext step,
      OutputFolder folder,
      Old old,
      HostDataset dataset,
      Copybooks.Described described,
      BigDecimal tolerated) {
    this.step = step;
    this.folder = folder;
    this.old = old;
    this.dataset = dataset;
    copybook = described.copybook();
    if (old == Old.REFUSED) {
      folder.requireEmpty();
    }

    source =
        new ShipmentSource(
            dataset,
            copybook,
            described
                .options()
                .with(ReadOption.IGNORE_SURPLUS, "true")
                .with(
                    ReadOption.MAX_REJECTS,
                    tolerated.signum() == 0
                        ? "0"
                        : tolerated.movePointRight(2).toPlainString() + "%"));
    if (dataset.isFixed() && source.length() < dataset.lrecl()) {
      step.spool()
          .print(
              "Warning: the copybook describes "
                  + source.length()
                  + " bytes of LRECL="
                  + dataset.lrecl()
                  + ". The rest of each record is ignored.");
    }
  }

  public Converted onHost(FileFormat format, int threads) throws IOException {
    boolean compress = step.statements().flag(Keyword.GZIP, true);
    ReadPlan plan = ReadPlan.of(copybook, source.options());
    HostDecoder decoder =
        new HostDecoder(step.bucket(), folder, plan, format, compress, dataset.dd().dataset());
    // A file is made in memory, so the larger it is beside its piece, the smaller the piece.
    int bytes = partSize(PIECE_BYTES / (format != FileFormat.ORC ? 4 : compress ? 1 : 2));
    // A thread has its piece, a stripe and its file. A quarter of the heap stays free.
    long each = 2L * bytes + COLUMN_BYTES * plan.schemas().get(0).columnCount();
    long fitting = (Runtime.getRuntime().maxMemory() / 4 * 3 - bytes) / each;
    Shipper shipper =
        new Shipper(
            step.bucket(),
            step.spool(),
            bytes,
            (int) Math.max(1, Math.min(threads, fitting)),
            false);
    try {
      return publish(() -> decoder.convert(shipper, dataset));
    } finally {
      folder.discard(folder.scratch());
    }
  }

  /** A staged dataset's plain objects never pass through the host. */
  public Converted remotely(Optional<StagedDataset> staged, int connections, Instant deadline)
      throws IOException {
    RemoteDecoder decoder = new RemoteDecoder(step, folder);
    Converted converted =
        publish(
            () -> {
              Shipment shipment =
                  staged.isPresent() && staged.get().isPlain(step)
                      ? decoder.adopt(source, staged.get())
                      : decoder.ship(
                          source,
                          new Shipper(
                              step.bucket(),
                              step.spool(),
                              partSize(Shipper.USUAL_PART_SIZE),
                              Math.max(1, connections),
                              step.statements().flag(Keyword.GZIP)));
              return decoder.convert(shipment, deadline);
            });
    folder.discard(decoder.scratch());
    return converted;
  }

  private int partSize(int otherwise) {
    return Math.toIntExact(step.statements().size(Keyword.PART_SIZE, otherwise));
  }

  private Converted publish(RunFinisher.Preparation<Converted> work) {
    long started = System.currentTimeMillis();
    Run run = Run.of(TargetId.FOLDER, folder.uri());
    RunFinisher<RunStats> finisher =
        new RunFinisher<>(run, RunStats.class, new BucketFileStore(step.bucket()));
    Converted converted;
    try {
      converted =
          finisher.prepare(() -> FailedRun.Details.of(List.of(dataset.dd().dataset())), work);
    } catch (ZferryException failed) {
      throw failed.kind() == ZferryException.Kind.DATA ? new UsageException(failed) : failed;
    }
    RunResult.Done<RunStats> done =
        finisher.finish(new Publication(run, converted, started)).orThrow();
    RunStats stats = done.stats();
    step.spool()
        .print(
            String.format(
                Locale.ROOT,
                "%s to %s: %,d records read, %,d rows written, %,d rejected%s.",
                dataset.dd().dataset(),
                folder.uri(),
                stats.recordsRead(),
                stats.recordsWritten(),
                stats.recordsRejected(),
                stats.recordsFiltered() == 0
                    ? ""
                    : String.format(Locale.ROOT, ", %,d filtered", stats.recordsFiltered())));
    stats
        .undecodedOverlays()
        .forEach(each -> step.spool().print(Wording.undecoded(each.overlay(), each.nulls())));
    if (stats.rejectsFile() != null) {
      step.spool().print("Rejects: " + stats.rejectsFile());
    }
    if (!done.warning().isEmpty()) {
      step.spool().print("Warning: " + done.warning());
    }
    return converted;
  }

  private final class Publication implements RunTarget<RunStats> {
    private final Run run;
    private final Converted converted;
    private final long started;

    Publication(Run run, Converted converted, long started) {
      this.run = run;
      this.converted = converted;
      this.started = started;
    }

    @Override
    public Optional<String> rejects() {
      return converted.rejects();
    }

    @Override
    public String rejectsFile(String usual) {
      return folder.rejectsFile();
    }

    @Override
    public void check() {
      if (old == Old.REFUSED) {
        folder.requireEmpty();
      }
    }

    @Override
    public RunStats publish(@Nullable String rejectsFile) {
      long decoded = System.currentTimeMillis();
      boolean alone = old != Old.REPLACED_IF_SAME_DATASET;
      List<String> files =
          folder.publish(converted.files(), alone ? STEM : dataset.dd().dataset(), alone);
      return new RunStats(
          RunStats.VERSION,
          run.key(),
          Instant.now().toString(),
          copybook.sha256(),
          List.of(converted.input()),
          converted.input().bytes(),
          converted.recordsRead(),
          converted.rowsWritten(),
          converted.recordsRead() - converted.rowsWritten() - converted.filtered(),
          converted.skipped(),
          rejectsFile,
          List.of(new TableStats(folder.uri(), converted.rowsWritten(), null, files, List.of())),
          RunStats.Timings.since(started, decoded),
          null,
          null,
          converted.undecoded(),
          converted.filtered() == 0 ? null : new RunStats.Shaping(converted.filtered(), 0));
    }

    @Override
    public boolean isUnchangedAfter(Failure failure) {
      return !folder.isChanged();
    }
  }
}
