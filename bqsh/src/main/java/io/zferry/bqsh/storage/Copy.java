package io.zferry.bqsh.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.bqsh.data.DataPath;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.zos.host.HostDataset;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The successor's {@code copy binary} and {@code copy text}. */
public record Copy(boolean text) implements Command {
  @Override
  public Syntax syntax() {
    Syntax syntax = new Syntax(text ? "copy text" : "copy binary", 2, 2).idle("--buffer-size=");
    return text ? syntax.honours("--trim-suffix") : syntax;
  }

  @Override
  public void run(Arguments arguments, StepContext step) throws IOException {
    DataPath from = source(arguments);
    DataPath to = DataPath.of(arguments.operands().get(1));
    if (!from.isDataset()) {
      // Opening a dataset for output empties it, so the input is opened first.
      try (InputStream in = from.open(step)) {
        to.write(
            step, arguments.flag("--trim-suffix") ? out -> Lines.trim(in, out) : in::transferTo);
      }
    } else {
      try (HostDataset dataset = from.records(step, 0)) {
        if (to.isDataset()) {
          throw arguments.refusal("copy one dataset to another with IEBGENER.");
        }

        to.write(
            step,
            out -> {
              if (text) {
                new Lines(step.textPage(), UTF_8, arguments.flag("--trim-suffix"))
                    .copy(dataset, Long.MAX_VALUE, out);
              } else {
                DataPath.copyRecords(dataset, Long.MAX_VALUE, out);
              }
            });
      }
    }
    step.spool().print("Copied " + from.name() + " to " + to.name() + ".");
  }

  private DataPath source(Arguments arguments) {
    if (text && DataPath.of(arguments.operands().get(1)).isDataset()) {
      throw arguments.refusal("text cannot be copied into a dataset. Use qsam encode.");
    }
    return DataPath.of(arguments.operands().get(0));
  }

  @Override
  public List<String> differences(Arguments arguments) {
    return source(arguments).isDataset() && text
        ? List.of("Records are written as lines of UTF-8.")
        : List.of();
  }
}
