package io.zferry.bqsh.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.bqsh.data.Copybooks;
import io.zferry.bqsh.data.StagedDataset;
import io.zferry.bqsh.flags.Arguments;
import io.zferry.bqsh.flags.BqshSpelling;
import io.zferry.bqsh.flags.Syntax;
import io.zferry.bqsh.script.Script;
import io.zferry.bqsh.script.Variables;
import io.zferry.bqsh.shell.Commands;
import io.zferry.bqsh.storage.GsutilCp;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Limits;
import io.zferry.options.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks a folder of JCL, scripts and copybooks offline for differences from the connector. */
public final class LibraryCheck {
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?m)^\\s*(gsutil|gszutil|bq|gcloud|scp|qsam|vsam|copy (binary|text)|jclutil|sdsfutil|cloud run|pubsub|systemreport|curl)\\b");
  private static final Pattern EXPORT = Pattern.compile("\\s*export +(\\w+)=\"?([^\"]*)\"?");
  private static final byte EBCDIC_SPACE = 0x40;
  private static final int CARD = 80;

  /** What was read, and what was found. */
  public record Report(int files, int commands, int copybooks, List<Finding> findings) {}

  private final Dialect dialect;
  private final List<Finding> findings = new ArrayList<>();

  /** What the members that hold no script export. They may be any job's STDENV. */
  private final Map<String, String> shared = new HashMap<>();

  /** What the member that is being checked can count on. */
  private final Map<String, String> exported = new HashMap<>();

  private int commands;
  private int copybooks;

  private LibraryCheck(Dialect dialect) {
    this.dialect = dialect;
  }

  public static Report of(Path folder, Dialect dialect) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder)) {
      files = all.filter(Files::isRegularFile).sorted().toList();
    }
    LibraryCheck check = new LibraryCheck(dialect);
    List<Path> members = new ArrayList<>();
    for (Path file : files) {
      if (Files.size(file) <= Limits.COPYBOOK_CHARACTERS) {
        members.add(file);
        String text = text(Files.readAllBytes(file));
        if (!COMMAND.matcher(text).find()) {
          check.shared.putAll(exports(text));
        }
      }
    }
    for (Path file : members) {
      check.member(
          (file.equals(folder) ? file : folder.relativize(file)).toString(),
          text(Files.readAllBytes(file)));
    }
    return new Report(members.size(), check.commands, check.copybooks, check.findings);
  }

  /** A member that came as binary is EBCDIC cards, most of whose bytes are blanks. */
  private static String text(byte[] bytes) {
    long blanks = IntStream.range(0, bytes.length).filter(at -> bytes[at] == EBCDIC_SPACE).count();
    if (bytes.length % CARD == 0 && blanks > bytes.length / 8) {
      return new String(bytes, CodePage.BQSH.charset()).replaceAll("(?s).{80}", "$0\n");
    }
    return new String(bytes, UTF_8).replace("\uFEFF", "");
  }

  private static Map<String, String> exports(String text) {
    Map<String, String> names = new HashMap<>();
    text.lines()
        .map(EXPORT::matcher)
        .filter(Matcher::lookingAt)
        .forEach(export -> names.put(export.group(1), ""));
    return names;
  }

  private void member(String file, String text) {
    exported.clear();
    exported.putAll(shared);
    exported.putAll(exports(text));
    if (!Jcl.isJcl(text)) {
      content(file, 0, text);
      return;
    }
    for (Jcl.Definition dd : Jcl.definitions(text)) {
      if (dd.name().matches("STDIN|COPYBOOK|STDENV")) {
        content(file, dd.line(), dd.data());
      } else if (dd.name().equals("INFILE") && StagedDataset.isGeneration(dd.dataset())) {
        findings.add(
            new Finding(
                file,
                dd.line(),
                false,
                "under GCSGDGURI, "
                    + dd.dataset()
                    + " means all generations of its group. It no longer matches other names with the same prefix."));
      }
    }
  }

  private void content(String file, int before, String text) {
    List<String> lines = text.lines().map(String::stripTrailing).toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher export = EXPORT.matcher(lines.get(i));
      if (export.matches()) {
        int line = before + i + 1;
        attempt(
            file, line, () -> Copybooks.check(variables(Map.of(export.group(1), export.group(2)))));
      }
    }
    if (COMMAND.matcher(text).find()) {
      attempt(file, before + 1, () -> script(file, before, String.join("\n", lines)));
    } else if (PictureCheck.isCopybook(text)) {
      copybooks++;
      findings.addAll(PictureCheck.check(file, before, text, dialect));
    }
  }

  private static Variables variables(Map<String, String> environment) {
    return new Variables(environment, ZonedDateTime.now(ZoneOffset.UTC));
  }

  private void script(String file, int before, String text) {
    variables(exported)
        .unsetIn(Script.parse(text))
        .forEach(
            unset ->
                findings.add(
                    new Finding(
                        file,
                        before + unset.line(),
                        false,
                        "The variable "
                            + unset.name()
                            + " is part of a longer word, and neither the script nor an export in this folder sets it. If it is unset, the step ends with return code 1 before any command runs.")));
    Variables variables = variables(Map.of());
    // A variable from STDENV is not known here. A digit is a valid value for most flags.
    Pattern.compile("\\$\\{?(\\w+)")
        .matcher(text)
        .results()
        .forEach(name -> variables.set(name.group(1), "0"));
    for (Script.Line line : Script.parse(text)) {
      List<String> words = variables.expand(line.words());
      if (!words.isEmpty()
          && !variables.assign(words.get(0))
          && !words.get(0).equals("echo")
          && !words.contains("--help")) {
        commands++;
        attempt(
            file,
            before + line.number(),
            () ->
                command(words)
                    .forEach(
                        how ->
                            findings.add(new Finding(file, before + line.number(), false, how))));
      }
    }
  }

  private List<String> command(List<String> words) {
    Commands.Call call = Commands.find(words);
    Syntax syntax = call.command().syntax();
    Arguments arguments = syntax.parse(call.rest());
    List<String> differences = new ArrayList<>(call.command().differences(arguments));
    syntax.flags().stream()
        .filter(flag -> !flag.note().isEmpty() && arguments.has(flag.name()))
        .forEach(flag -> differences.add(flag.name() + ": " + flag.note()));
    if (syntax.name().equals("gsutil cp")
        && !dialect.isOpenSource()
        && !GsutilCp.isDownload(arguments)) {
      differences.add(
          "An invalid number rejects its record. By default, the connector made it NULL and continued.");
    }
    return differences.stream().map(how -> syntax.name() + ": " + how).toList();
  }

  private void attempt(String file, int line, Runnable check) {
    try {
      check.run();
    } catch (ZferryException refused) {
      findings.add(new Finding(file, line, true, refused.failure().spelled(new BqshSpelling())));
    }
  }
}
