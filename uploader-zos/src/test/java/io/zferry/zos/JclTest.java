package io.zferry.zos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.zos.control.Keyword;
import io.zferry.zos.control.Statements;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the procedure and the jobs to JCL's card rules, and their statements to the parser. */
class JclTest {
  private static final Path FOLDER = Path.of("..", "jcl");
  private static final String NAME = "[A-Z$#@][A-Z0-9$#@]{0,7}";
  private static final Pattern STATEMENT =
      Pattern.compile(
          "//(" + NAME + ")? +(JOB|EXEC|DD|PROC|PEND|SET|EXPORT|JCLLIB|IF|ENDIF)(?: +(.+))?");

  /** A JCL statement with its continuations, and the in-stream data after it. */
  private record Card(String name, String operation, StringBuilder operands, List<String> data) {}

  static List<Path> members() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files.filter(file -> file.toString().endsWith(".jcl")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("members")
  void cardsFollowTheRules(Path member) throws IOException {
    assertThat(member.getFileName().toString()).matches(NAME + "\\.jcl");
    // Column 72 marks a continuation, and these brackets and signs differ between code pages.
    assertThat(Files.readAllLines(member, UTF_8))
        .allMatch(line -> line.matches("[ -~&&[^\\[\\]^|!]]{1,71}"));
    List<Card> cards = cards(member);
    assertThat(cards.get(0).operation()).isIn("JOB", "PROC");
    Set<String> symbols = new HashSet<>(Set.of("JOBNAME", "YYMMDD", "HHMMSS"));
    for (Card card : cards) {
      String operands = card.operands().toString();
      String unquoted = operands.replaceAll("'[^']*'", "");
      assertThat(unquoted)
          .doesNotContain("'")
          .doesNotEndWith(",")
          .doesNotContainPattern(card.operation().equals("IF") ? "[a-z]" : "[a-z ]");
      assertThat(unquoted.replace("(", "")).hasSameSizeAs(unquoted.replace(")", ""));
      // The system replaces a symbol in apostrophes only in these five parameters.
      assertThat(
              found("('[^']*')", operands.replaceAll("\\b(PARM|ACCT|PATH|AMP|SUBSYS)='[^']*'", "")))
          .as(operands)
          .noneMatch(quoted -> quoted.contains("&"));
      if (Set.of("PROC", "SET").contains(card.operation())) {
        symbols.addAll(found("(" + NAME + ")=", unquoted));
      }
      assertThat(found("&(" + NAME + ")", operands + card.data())).isSubsetOf(symbols);
      if (!found("&(" + NAME + ")", card.data().toString()).isEmpty()) {
        assertThat(operands).contains("SYMBOLS=");
      }
      // JES fails the read of a card that its symbols make longer than 80 columns.
      assertThat(card.data())
          .allSatisfy(
              line -> assertThat(line.replaceAll("&" + NAME, "x".repeat(40))).hasSizeLessThan(81));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"INSTALL", "BQSH"})
  void javaSettingsNameAnEbcdicPageForTheSpool(String member) throws IOException {
    assertThat(cards(FOLDER.resolve(member + ".jcl")))
        .flatMap(Card::data)
        .contains("export JZOS_OUTPUT_ENCODING=IBM-1047");
  }

  @Test
  void procedureRunsTheUploaderWithTheLaunchersDds() throws IOException {
    List<Card> cards = cards(FOLDER.resolve("ZFERRY.jcl"));

    assertThat(cards.get(1).operands()).contains("PARM='" + Uploader.class.getName() + "'");
    assertThat(cards)
        .extracting(Card::name)
        .contains("SYSOUT", "STDOUT", "STDERR", "STDENV", "DEFAULTS");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LOAD", "APPEND", "BATCH", "NIGHT", "PRIVATE", "EXPORT", "IVP"})
  void sampleStepsAreCompleteWithTheInstalledDefaults(String job) throws IOException {
    List<Card> install = cards(FOLDER.resolve("INSTALL.jcl"));
    List<String> defaults = install.get(install.size() - 1).data();
    List<Card> decks =
        cards(FOLDER.resolve(job + ".jcl")).stream()
            .filter(card -> card.name().equals("SYSIN"))
            .toList();

    assertThat(decks).isNotEmpty();
    for (Card deck : decks) {
      Settings settings =
          new Settings(
              Statements.of("SYSIN", StepHarness.both(defaults, deck.data())), () -> "my-project");
      assertThat(settings.site().region()).isEqualTo("us-central1");
      if (!Set.of(Settings.Action.LOAD_BATCH, Settings.Action.EXPORT, Settings.Action.VERIFY)
              .contains(settings.action())
          && !job.equals("NIGHT")) {
        assertThat(settings.target().name()).startsWith("my-project.");
      }
    }
  }

  @Test
  void manualNamesEveryStatement() throws IOException {
    String manual = Files.readString(Path.of("..", "docs", "zos.md"), UTF_8);

    assertThat(Keyword.values())
        .allSatisfy(keyword -> assertThat(manual).contains("`" + keyword + "`"));
  }

  private static List<Card> cards(Path member) throws IOException {
    List<Card> cards = new ArrayList<>();
    for (String line : Files.readAllLines(member, UTF_8)) {
      if (line.startsWith("//*") || line.equals("/*")) {
        continue;
      }
      Card last = cards.isEmpty() ? null : cards.get(cards.size() - 1);
      if (last != null && last.operands().toString().endsWith(",")) {
        assertThat(line).as("a continuation starts in columns 4 to 16").matches("// {1,13}\\S.*");
        last.operands().append(line.substring(2).strip());
      } else if (line.startsWith("//")) {
        Matcher parts = STATEMENT.matcher(line);
        assertThat(parts.matches()).as(line).isTrue();
        cards.add(
            new Card(
                Objects.toString(parts.group(1), ""),
                parts.group(2),
                new StringBuilder(Objects.toString(parts.group(3), "")),
                new ArrayList<>()));
      } else {
        assertThat(last.operands()).as("data follows DD *").startsWith("*");
        last.data().add(line);
      }
    }
    return cards;
  }

  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
