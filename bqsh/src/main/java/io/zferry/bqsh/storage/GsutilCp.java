package io.zferry.bqsh.storage;

import io.zferry.bqsh.convert.Converted;
import io.zferry.bqsh.convert.DatasetConversion;
import io.zferry.bqsh.convert.OutputFolder;
import io.zferry.bqsh.data.Copybooks;
import io.zferry.bqsh.data.DataPath;
import io.zferry.bqsh.data.StagedDataset;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.stats.StatsRow;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.format.FileFormat;
import io.zferry.zos.host.Allocated;
import io.zferry.zos.host.DatasetOutput;
import io.zferry.zos.host.HostDataset;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** Converts a dataset to a folder of ORC files, or downloads an object to a file or dataset. */
public final class GsutilCp implements Command {
  /** The flags of the connector's own server, which the Flex Template replaces. */
  public static final String SERVER_FLAGS =
      "--remoteHost= --remotePort= --remoteUrl= --keepAliveTimeInSeconds=";

  private static final int THREADS = 4;
  private static final int WAIT_MINUTES = 90;

  @Override
  public Syntax syntax() {
    return new Syntax("gsutil cp", 1, 2)
        .honours(
            "--replace --remote -p|--parallelism= --connections= --timeOutMinutes= --encoding= --pic_t_charset=")
        .honours(
            "--inDsn= --cobDsn= --dry_run --lowerCaseColumnNames --destPath= --destDSN= "
                + StatsRow.FLAGS)
        .choice("--parser_type", "LEGACY", "COPYBOOK", "AUTO")
        .differs(
            "--max_error_pct=",
            "Bad records go to a rejects file and never into the ORC. It is a fraction, so 1 or more tolerates every record.")
        .idle(
            "-m|--parallel --batchSize= --maxChunkSize= --preload_chunk_count= --noseek --blksize= "
                + SERVER_FLAGS)
        .refuses("--tfGCS= --tfDSN=", "field overrides are not supported. Cast the column in SQL.")
        .refuses("--lrecl= --recfm=", "a download uses the attributes of the existing dataset.");
  }

  @Override
  public void run(Arguments arguments, StepContext step) throws IOException {
    if (isDownload(arguments)) {
      download(arguments, step);
      return;
    }
    boolean remote = arguments.flag("--remote");
    Copybooks.Described described = Copybooks.flat(arguments, step, remote);
    OutputFolder folder = new OutputFolder(step, arguments.operands().get(0));
    Optional<String> named = arguments.text("--inDsn");
    Optional<StagedDataset> staged = StagedDataset.find(step, named);
    try (HostDataset dataset =
        staged
            .map(copy -> copy.open(step))
            .orElseGet(() -> new HostDataset(step.input(named, "INFILE", "the dataset to copy")))) {
      DatasetConversion conversion =
          new DatasetConversion(
              step,
              folder,
              DatasetConversion.Old.of(arguments),
              dataset,
              described,
              arguments.fraction("--max_error_pct"));
      if (arguments.flag("--dry_run")) {
        described
            .layout()
            .schema()
            .columns()
            .forEach(
                column ->
                    step.spool()
                        .print(
                            column.description()
                                + ": "
                                + column.name()
                                + " "
                                + column.type().kind()));
        return;
      }
      Converted converted =
          remote
              ? conversion.remotely(
                  staged,
                  arguments.count("--connections").orElse(THREADS),
                  arguments.deadline(WAIT_MINUTES))
              : conversion.onHost(FileFormat.ORC, arguments.count("--parallelism").orElse(THREADS));
      row(step, "cp", dataset.dd().dataset(), folder, converted).insert(arguments);
    }
  }

  static StatsRow row(
      StepContext step, String type, String source, OutputFolder folder, Converted converted) {
    return StatsRow.of(step, type)
        .with("source", source)
        .with("destination", folder.uri())
        .with("rows_read", converted.recordsRead())
        .with("rows_written", converted.rowsWritten());
  }

  public static boolean isDownload(Arguments arguments) {
    return arguments
        .operand(1)
        .or(() -> arguments.text("--destPath"))
        .or(() -> arguments.text("--destDSN"))
        .isPresent();
  }

  private static void download(Arguments arguments, StepContext step) throws IOException {
    DataPath source = DataPath.of(arguments.operands().get(0));
    Optional<String> path =
        arguments
            .text("--destPath")
            .or(() -> arguments.operand(1).filter(name -> name.contains("/")));
    Optional<String> dataset =
        arguments
            .text("--destDSN")
            .or(() -> arguments.operand(1).filter(name -> !name.contains("/")));
    if (path.isPresent() == dataset.isPresent()
        || source.kind() != DataPath.Kind.OBJECT
        || arguments.flag("--dry_run")) {
      throw arguments.refusal(
          "a download takes one gs:// object and one destination, and no --dry_run.");
    }
    try (InputStream in = source.open(step)) {
      if (path.isPresent()) {
        new DataPath(DataPath.Kind.FILE, path.get()).write(step, in::transferTo);
      } else {
        DatasetOutput.write(
            step.allocate(dataset.get(), Allocated.Disposition.MOD), in::transferTo);
      }
    }
    step.spool().print("Copied " + source.name() + ".");
  }

  @Override
  public List<String> differences(Arguments arguments) {
    return arguments.flag("--remote")
        ? List.of(
            "--remote runs a Dataflow job, which takes minutes to start. It needs ZFERRY_STAGING, ZFERRY_TEMPLATE and ZFERRY_REGION.")
        : List.of();
  }
}
