package io.zferry.bqsh.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.ibm.jzos.PdsDirectory;
import io.zferry.bqsh.data.DataPath;
import io.zferry.bqsh.data.StagedDataset;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.flags.UsageException;
import io.zferry.bqsh.step.Command;
import io.zferry.bqsh.step.StepContext;
import io.zferry.cloud.ServiceFailure;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.zos.host.Allocated;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.HostDataset;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Copies a dataset, or each member of a library, to Cloud Storage. */
public final class Scp implements Command {
  @Override
  public Syntax syntax() {
    return new Syntax("scp", 0, 2)
        .honours("--inDD= --inDsn= --gcsOutUri= -n|--count= --compress --encoding= --noConvert");
  }

  @Override
  public void run(Arguments arguments, StepContext step) {
    try {
      copy(arguments, step);
    } catch (ZferryException failed) {
      throw new UsageException(failed);
    } catch (IOException failed) {
      throw new UsageException(ServiceFailure.of("Copying", failed));
    }
  }

  private static void copy(Arguments arguments, StepContext step) throws IOException {
    if (Stream.of(arguments.text("--inDD"), arguments.text("--inDsn"), arguments.operand(0))
            .filter(Optional::isPresent)
            .count()
        > 1) {
      throw arguments.refusal("name one input only.");
    }
    Optional<String> dsn =
        arguments.word("--inDsn").or(() -> arguments.operand(0).filter(name -> name.contains(".")));
    List<String> members = dsn.map(Scp::members).orElse(List.of());
    for (String member : members) {
      String prefix = prefix(arguments, step, dsn.orElseThrow());
      Dd dd = step.allocate(dsn.orElseThrow() + "(" + member + ")", Allocated.Disposition.SHR);
      store(
          dd,
          StagedDataset.uri(prefix, prefix.endsWith("/") ? dd.dataset() : member),
          arguments,
          step);
      step.endCommand();
    }
    if (members.isEmpty()) {
      Dd dd =
          step.input(
              dsn,
              arguments.text("--inDD").or(() -> arguments.operand(0)).orElse("INFILE"),
              "the dataset to copy");
      // An operand that does not end with a slash is the object's whole name.
      String uri =
          arguments
              .operand(1)
              .filter(name -> !name.endsWith("/"))
              .orElseGet(
                  () -> StagedDataset.uri(prefix(arguments, step, dd.dataset()), dd.dataset()));
      store(dd, uri, arguments, step);
    }
  }

  private static String prefix(Arguments arguments, StepContext step, String dsn) {
    return arguments
        .operand(1)
        .or(() -> arguments.text("--gcsOutUri"))
        .or(() -> step.variables().get(StagedDataset.isGeneration(dsn) ? "GCSGDGURI" : "GCSDSNURI"))
        .orElseThrow(() -> arguments.refusal("give --gcsOutUri, or set GCSDSNURI or GCSGDGURI."));
  }

  /** The members of a library. Any other dataset has no directory to open, and so has none. */
  private static List<String> members(String dsn) {
    if (dsn.contains("(")) {
      return List.of();
    }
    try {
      PdsDirectory directory = new PdsDirectory("//'" + dsn + "'");
      try (Closeable unused = directory::close) {
        List<String> names = new ArrayList<>();
        directory
            .iterator()
            .forEachRemaining(
                member -> names.add(((PdsDirectory.MemberInfo) member).getName().strip()));
        return names;
      }
    } catch (IOException noLibrary) {
      return List.of();
    }
  }

  private static void store(Dd dd, String uri, Arguments arguments, StepContext step)
      throws IOException {
    if (DataPath.of(uri).kind() != DataPath.Kind.OBJECT) {
      throw arguments.refusal("the output must be in gs://.");
    }
    boolean raw = arguments.flag("--noConvert");
    long most = arguments.number("--count").orElse(Long.MAX_VALUE);
    CodePage page = arguments.text("--encoding").map(CodePage::of).orElse(CodePage.IBM037);
    try (HostDataset dataset = new HostDataset(dd)) {
      step.bucket().stream(
          uri,
          arguments.flag("--compress"),
          raw && dataset.isFixed()
              ? Map.of(StagedDataset.LRECL_KEY, Integer.toString(dataset.lrecl()))
              : Map.of(),
          out -> {
            if (raw) {
              DataPath.copyRecords(dataset, most, out);
            } else {
              new Lines(page, ISO_8859_1, false).copy(dataset, most, out);
            }
          });
    }
    step.spool().print("Copied " + dd.dataset() + " to " + uri + ".");
  }
}
