package io.zferry.bqsh.storage;

import io.zferry.bqsh.convert.DatasetConversion;
import io.zferry.bqsh.convert.OutputFolder;
import io.zferry.bqsh.data.Copybooks;
import io.zferry.bqsh.data.DataPath;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.format.FileFormat;
import io.zferry.options.ReadOption;
import io.zferry.zos.host.HostDataset;
import java.io.IOException;
import java.util.List;

/** The successor's {@code qsam decode} and {@code vsam decode}: structs, lists and overlays. */
public record Decode(String name) implements Command {
  @Override
  public Syntax syntax() {
    return new Syntax(name, 2, 2)
        .honours(
            "--copybook= --max-error-percent= --parallelism= --replace --transcode-configuration=")
        .choice("--output-format", "ORC", "CSV", "JSONL")
        .idle("--chunk-size= --preload-chunk-count=")
        .refuses("--input-parameter=", "a dataset is read without parameters.");
  }

  @Override
  public void run(Arguments arguments, StepContext step) throws IOException {
    Copybooks.Described described = Copybooks.nested(arguments, step);
    OutputFolder folder = new OutputFolder(step, arguments.operands().get(1));
    try (HostDataset dataset =
        DataPath.of(arguments.operands().get(0)).records(step, described.layout().length())) {
      // VSAM reports its maximum record length as a fixed length.
      Copybooks.Described framed =
          name.startsWith("vsam")
              ? new Copybooks.Described(
                  described.copybook(), described.options().with(ReadOption.FRAMING, "zowe"))
              : described;
      new DatasetConversion(
              step,
              folder,
              DatasetConversion.Old.of(arguments),
              dataset,
              framed,
              arguments.fraction("--max-error-percent"))
          .onHost(
              FileFormat.valueOf(arguments.word("--output-format").orElse("ORC")),
              arguments.count("--parallelism").orElse(1));
    }
  }

  @Override
  public List<String> differences(Arguments arguments) {
    DataPath.of(arguments.operands().get(0));
    if (!arguments.operands().get(1).startsWith("gs://")) {
      throw arguments.refusal("the output must be a gs:// folder.");
    }
    return List.of(
        "Its columns follow zferry's own rules, in which an elementary OCCURS is a list of structs. Compare them with: zferry layout");
  }
}
