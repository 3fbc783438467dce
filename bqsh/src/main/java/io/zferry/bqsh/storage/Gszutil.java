package io.zferry.bqsh.storage;

import io.zferry.bqsh.convert.Converted;
import io.zferry.bqsh.convert.DatasetConversion;
import io.zferry.bqsh.convert.OutputFolder;
import io.zferry.bqsh.data.Copybooks;
import io.zferry.bqsh.data.StagedDataset;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.stats.StatsRow;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.zos.host.HostDataset;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs the Flex Template on a dataset that is already in Cloud Storage. */
public final class Gszutil implements Command {
  private static final int CONNECTIONS = 4;
  private static final int WAIT_MINUTES = 90;

  @Override
  public Syntax syntax() {
    return new Syntax("gszutil", 0, 0)
        .honours(
            "--inDsn= --cobDsn= --gcsOutUri= --encoding= --pic_t_charset= --timeOutMinutes= "
                + StatsRow.FLAGS)
        .idle(GsutilCp.SERVER_FLAGS);
  }

  @Override
  public void run(Arguments arguments, StepContext step) throws IOException {
    OutputFolder folder =
        new OutputFolder(
            step,
            arguments
                .text("--gcsOutUri")
                .or(() -> step.variables().get("GCSOUTURI"))
                .orElseThrow(() -> arguments.refusal("specify --gcsOutUri, or set GCSOUTURI.")));
    Copybooks.Described described = Copybooks.flat(arguments, step, true);

    StagedDataset staged =
        StagedDataset.find(step, arguments.text("--inDsn"))
            .orElseThrow(
                () -> arguments.refusal("the dataset was not found under GCSDSNURI or GCSGDGURI."));
    try (HostDataset dataset = staged.open(step)) {
      Converted converted =
          new DatasetConversion(
                  step,
                  folder,
                  DatasetConversion.Old.REPLACED_IF_SAME_DATASET,
                  dataset,
                  described,
                  BigDecimal.ZERO)
              .remotely(Optional.of(staged), CONNECTIONS, arguments.deadline(WAIT_MINUTES));
      String source =
          staged.objects().stream()
              .map(object -> object.version().uri())
              .collect(Collectors.joining(","));
      GsutilCp.row(step, "gszutil", source, folder, converted).insert(arguments);
    }
  }

  @Override
  public List<String> differences(Arguments arguments) {
    return List.of(
        "It runs a Dataflow job, and replaces the files that zferry made from the same dataset. Other files stay, so clear the connector's old ones once.");
  }
}
