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
import java.util.Locale;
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
      throw arguments.refusal("specify only one input.");
    }
    Optional<String> dsn =
        arguments.text("--inDsn").or(() -> arguments.operand(0).filter(name -> name.contains(".")));
    Optional<String> prefix = arguments.operand(1).or(() -> arguments.text("--gcsOutUri"));
    if (dsn.isEmpty()) {
      Dd dd =
          Dd.require(
              arguments.text("--inDD").or(() -> arguments.operand(0)).orElse("INFILE"),
              "the dataset to copy");
      // After a DD, an operand that does not end with a slash is the object's whole name.
      String uri =
          arguments
              .operand(1)
              .filter(name -> !name.endsWith("/"))
              .or(() -> prefix.map(folder -> StagedDataset.uri(folder, dd.dataset())))
              .orElseGet(() -> stagedUri(dd, arguments, step));
      store(dd, uri, arguments, step);
      return;
    }
    String name = dsn.get();
    for (String member : members(name).orElse(List.of(""))) {
      Dd dd =
          step.allocate(
              member.isEmpty() ? name : name + "(" + member + ")", Allocated.Disposition.SHR);
      String uri =
          prefix
              .map(folder -> objectUri(folder, name, member))
              .orElseGet(() -> stagedUri(dd, arguments, step));
      store(dd, uri, arguments, step);
      step.endCommand();
    }
  }

  /** Names an object as the connector does, with the dataset's name in the case that was typed. */
  private static String objectUri(String prefix, String dsn, String member) {
    if (prefix.endsWith("/")) {
      return prefix + dsn + (member.isEmpty() ? "" : "/" + member);
    }
    return prefix + "/" + (member.isEmpty() ? dsn : member);
  }

  private static String stagedUri(Dd dd, Arguments arguments, StepContext step) {
    return step.variables()
        .get(StagedDataset.isGeneration(dd.dataset()) ? "GCSGDGURI" : "GCSDSNURI")
        .map(prefix -> StagedDataset.uri(prefix, dd.dataset()))
        .orElseThrow(
            () -> arguments.refusal("specify --gcsOutUri, or set GCSDSNURI or GCSGDGURI."));
  }

  /** The members of a library, or nothing if the dataset is not a library. */
  private static Optional<List<String>> members(String dsn) {
    if (dsn.contains("(")) {
      return Optional.empty();
    }
    try {
      PdsDirectory directory = new PdsDirectory("//'" + dsn.toUpperCase(Locale.ROOT) + "'");
      try (Closeable unused = directory::close) {
        List<String> names = new ArrayList<>();
        directory
            .iterator()
            .forEachRemaining(
                member -> names.add(((PdsDirectory.MemberInfo) member).getName().strip()));
        return Optional.of(names);
      }
    } catch (IOException noLibrary) {
      return Optional.empty();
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
