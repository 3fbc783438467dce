package io.zferry.zos.control;

import static java.util.Objects.requireNonNull;

import io.zferry.error.Spelling;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import io.zferry.run.job.JobFile;
import io.zferry.zos.host.Dd;
import io.zferry.zos.host.SmallDataset;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** A step's control statements, all checked: the uploader's own, and the reading options. */
public final class Statements {
  private static final List<String> DDS = List.of("DEFAULTS", "SYSIN");

  private final Map<Keyword, Statement> own = new EnumMap<>(Keyword.class);
  private final List<ReadOptions.Setting> reading = new ArrayList<>();

  private final Map<String, String> values = new TreeMap<>();
  private CodePage cardPage = CodePage.UTF8;

  private Statements() {}

  /** Reads DD DEFAULTS and then DD SYSIN, in COPYBOOK-ENCODING if that names an EBCDIC page. */
  public static Statements ofStep() {
    Map<String, SmallDataset> decks = new LinkedHashMap<>();
    DDS.forEach(name -> Dd.find(name).ifPresent(dd -> decks.put(name, SmallDataset.of(dd))));
    CodePage page = SmallDataset.platformPage();
    // The characters of that statement have the same codes in every EBCDIC page.
    for (Statement statement : cards(decks, page).stream().flatMap(List::stream).toList()) {
      if (ReadOption.named(statement.keyword()).equals(Optional.of(ReadOption.COPYBOOK_ENCODING))) {
        CodePage stated = CodePage.of(setting(statement, ReadOption.COPYBOOK_ENCODING).value());
        page = stated.isEbcdic() ? stated : page;
      }
    }
    Statements statements = new Statements();
    cards(decks, page).forEach(statements::add);
    statements.cardPage = page;
    statements.refuseAmbiguousLiterals(page);
    return statements;
  }

  /** Reads the cards of one DD. */
  public static Statements of(String dd, List<String> cards) {
    Statements statements = new Statements();
    statements.add(Statement.allOf(dd, cards));
    return statements;
  }

  /** Reads a job file in the cards' code page, with the values of the SET statements. */
  public JobFile jobFile(Dd dd) throws IOException {
    List<String> lines = SmallDataset.of(dd).lines(cardPage);
    return JobFile.parse(dd.dataset(), String.join("\n", Statement.unnumbered(lines)), values);
  }

  /** These statements, and after them the options of one dataset of a job file. */
  public Statements with(String file, List<JobFile.Option> options) {
    Statements all = new Statements();
    all.own.putAll(own);
    all.reading.addAll(reading);
    List<Statement> deck = new ArrayList<>();
    for (JobFile.Option option : options) {
      List<String> given = option.values();
      boolean isList = option.key().equals(Keyword.CLUSTER_BY.option().name()) && !given.isEmpty();
      for (String value : isList ? List.of(String.join(",", given)) : given) {
        deck.add(
            new Statement(
                option.key().toUpperCase(Locale.ROOT), value, file + " line " + option.line()));
      }
    }
    all.add(deck);
    all.refuseAmbiguousLiterals(cardPage);
    return all;
  }

  /** The statements that variables give: {@code PREFIX_PART_SIZE} is PART-SIZE. */
  public static Statements ofVariables(String prefix, Map<String, String> variables) {
    Statements statements = new Statements();
    for (Keyword keyword : Keyword.values()) {
      String name = prefix + "_" + keyword.name();
      String value = variables.getOrDefault(name, "").strip();
      if (!value.isEmpty()) {
        statements.add(List.of(new Statement(keyword.toString(), value, "The variable " + name)));
      }
    }
    return statements;
  }

  /** The statements that a command line's options give. */
  public static Statements ofOptions(Map<Keyword, String> values) {
    Statements statements = new Statements();
    values.forEach(
        (keyword, value) ->
            statements.add(
                List.of(
                    new Statement(
                        keyword.toString(),
                        value,
                        "Option " + Spelling.FLAG.spell(keyword.option())))));
    return statements;
  }

  private static List<List<Statement>> cards(Map<String, SmallDataset> decks, CodePage page) {
    return decks.entrySet().stream()
        .map(deck -> Statement.allOf(deck.getKey(), deck.getValue().lines(page)))
        .toList();
  }

  /** A statement overrides one of an earlier DD. Repeating it within one DD is an error. */
  private void add(List<Statement> deck) {
    Set<String> seen = new HashSet<>();
    for (Statement statement : deck) {
      Optional<Keyword> keyword = Keyword.named(statement.keyword());
      boolean repeated;
      if (keyword.isPresent()) {
        keyword.get().check(statement);
        own.put(keyword.get(), statement);
        String[] pair = statement.value().split("=", 2);
        boolean isValue = keyword.get() == Keyword.SET;
        if (isValue) {
          values.put(pair[0].strip(), pair[1].strip());
        }
        repeated = !seen.add(keyword.get().name() + (isValue ? pair[0] : ""));
      } else {
        ReadOption<?> option =
            ReadOption.named(statement.keyword())
                .orElseThrow(
                    () ->
                        ZferryException.setup(
                            statement.place()
                                + ": there is no statement "
                                + statement.keyword()
                                + "."));
        reading.add(setting(statement, option));
        repeated = !seen.add(option.name()) && option.arity() != ReadOption.Arity.REPEATED;
      }
      if (repeated) {
        throw statement.refusal("this statement appears more than once.");
      }
    }
  }

  private static ReadOptions.Setting setting(Statement statement, ReadOption<?> option) {
    boolean bare = statement.value().isEmpty();
    if (bare && option.arity() != ReadOption.Arity.FLAG) {
      throw statement.refusal("expected " + option.label() + ".");
    }
    try {
      return new ReadOptions.Setting(option.name(), bare ? "true" : statement.value());
    } catch (ZferryException wrong) {
      throw statement.refusal(
          ZferryException.within(Objects.requireNonNullElse(wrong.getCause(), wrong))
              .orElse(wrong)
              .text());
    }
  }

  // A value typed in the data's page and read in the locale's would match no record.
  private void refuseAmbiguousLiterals(CodePage page) {
    ReadOptions options = readOptions();
    CodePage data = options.encoding();
    if (!data.isEbcdic() || options.get(ReadOption.COPYBOOK_ENCODING).isPresent()) {
      return;
    }
    for (ReadOptions.Setting setting : reading) {
      if (Set.of(ReadOption.WHEN.name(), ReadOption.NULL_IF.name(), ReadOption.DELETE_WHEN.name())
              .contains(setting.name())
          && !setting.value().matches("[^=]+=[xX]'\\p{XDigit}*'(:.*)?")
          && !new String(setting.value().getBytes(page.charset()), data.charset())
              .equals(setting.value())) {
        throw ZferryException.setup(
            setting.value()
                + " reads differently in "
                + page.name()
                + " and "
                + data.name()
                + ". Set COPYBOOK-ENCODING to the code page that it was typed in.");
      }
    }
  }

  public ReadOptions readOptions() {
    return new ReadOptions(reading);
  }

  public Optional<String> text(Keyword keyword) {
    return Optional.ofNullable(own.get(keyword)).map(Statement::value);
  }

  public String require(Keyword keyword) {
    return text(keyword)
        .orElseThrow(
            () -> ZferryException.setup("%s is missing. This step needs it.", keyword.option()));
  }

  /** Parses a required value. An error from the parser is given the statement's place. */
  public <T> T require(Keyword keyword, Function<String, T> reader) {
    String value = require(keyword);
    try {
      return reader.apply(value);
    } catch (ZferryException wrong) {
      throw requireNonNull(own.get(keyword)).refusal(wrong.text());
    }
  }

  public boolean flag(Keyword keyword) {
    return flag(keyword, false);
  }

  public boolean flag(Keyword keyword, boolean otherwise) {
    return text(keyword).map(value -> !value.matches("(?i)NO|FALSE")).orElse(otherwise);
  }

  public int number(Keyword keyword, int otherwise) {
    return text(keyword).map(Integer::parseInt).orElse(otherwise);
  }

  /** A number of bytes, written with K, M or G. */
  public long size(Keyword keyword, long otherwise) {
    return text(keyword).map(size -> bytes(size.toUpperCase(Locale.ROOT))).orElse(otherwise);
  }

  private static long bytes(String size) {
    int unit = "KMG".indexOf(size.charAt(size.length() - 1)) + 1;
    return Long.parseLong(size.replaceFirst("[KMG]", "")) << 10 * unit;
  }

  public List<String> list(Keyword keyword) {
    return text(keyword).map(value -> List.of(value.split("\\s*,\\s*"))).orElse(List.of());
  }

  public <E extends Enum<E>> E choice(Keyword keyword, E otherwise) {
    return text(keyword)
        .map(
            value ->
                Enum.valueOf(
                    otherwise.getDeclaringClass(),
                    value.toUpperCase(Locale.ROOT).replace('-', '_')))
        .orElse(otherwise);
  }

  /** Refuses statements that would have no effect. */
  public void refuse(String reason, Keyword... keywords) {
    for (Keyword keyword : keywords) {
      Statement statement = own.get(keyword);
      if (statement != null) {
        throw statement.refusal(reason);
      }
    }
  }
}
