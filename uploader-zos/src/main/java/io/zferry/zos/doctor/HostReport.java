package io.zferry.zos.doctor;

import com.ibm.jzos.ZUtil;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.zos.control.Statements;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.DdAttributes;
import io.zferry.zos.host.HostDataset;
import io.zferry.zos.host.SmallDataset;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Prints how the step sees Java, the code pages and its DDs. It shows no dataset's contents. */
public final class HostReport {
  private static final List<String> DDS =
      List.of(
          "STDENV",
          "DEFAULTS",
          "SYSIN",
          "KEYFILE",
          "PROXYPW",
          "COPYBOOK",
          "SYSLIB",
          "INFILE",
          "QUERY",
          "OUTFILE");

  private HostReport() {}

  public static void print(Statements statements, Checklist checks) {
    checks.run("Java", Checklist.Advice.NONE, HostReport::java);
    checks.run("Encoding", Checklist.Advice.NONE, () -> codePages(statements.readOptions()));
    for (String name : DDS) {
      if (Dd.exists(name)) {
        checks.run("DD", Checklist.Advice.NONE, () -> describe(name));
      }
    }
  }

  private static String java() {
    return String.format(
        Locale.ROOT,
        "%s from %s on %s, with a heap of %d MB.",
        Runtime.version(),
        System.getProperty("java.vendor"),
        System.getProperty("os.name"),
        Runtime.getRuntime().maxMemory() >> 20);
  }

  private static String codePages(ReadOptions options) {
    return String.format(
        Locale.ROOT,
        "Data %s, cards %s, spool %s, Java %s. These should be brackets and braces: [ ] { }",
        options.encoding().name(),
        options.get(ReadOption.COPYBOOK_ENCODING).orElseGet(SmallDataset::platformPage).name(),
        ZUtil.getDefaultPlatformEncoding(),
        Charset.defaultCharset().name());
  }

  private static String describe(String name) {
    Optional<Dd> found = Dd.find(name);
    if (found.isEmpty()) {
      return name + " is DUMMY, and counts as missing.";
    }
    Dd dd = found.get();
    String subject = name + " is " + dd.dataset();
    if (!name.equals("INFILE")) {
      DdAttributes known = DdAttributes.of(dd);
      return subject + (known.recfm().isEmpty() ? "." : format(known.recfm(), known.lrecl()));
    }
    try (HostDataset dataset = new HostDataset(dd)) {
      int length = dataset.next();
      return subject
          + format(dataset.recfm(), dataset.lrecl())
          + (length < 0 ? " It is empty." : " Its first record has " + length + " bytes.");
    }
  }

  private static String format(String recfm, int lrecl) {
    return ", RECFM=" + recfm + ", LRECL=" + lrecl + ".";
  }
}
