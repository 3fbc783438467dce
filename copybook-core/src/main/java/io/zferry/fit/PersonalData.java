package io.zferry.fit;

import io.zferry.layout.Field;
import io.zferry.layout.Name;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of field that look personal, by their names or their values. */
public enum PersonalData {
  CARD_NUMBER(
      "a card number",
      "PAN|(CARD|CRD|CC)-(NUM|NO|NBR|NUMBER|NR)",
      "[2-6]\\d{3}([ -]?\\d){9,15}|\\d{16}"),
  SECRET("a secret", "CVV|CVC|PIN|PASSWORD|PASSWD|PWD", ""),
  TAX_ID(
      "a tax or government id",
      "SSN|SIN|TIN|ITIN|NINO|GOVT|PASSPORT|SOC(IAL)?-SEC\\w*|(TAX|TAXPAYER|NATIONAL)-(ID|NO|NUM|NBR|NUMBER)|DRIVERS?-LIC\\w*",
      "\\d{3}-\\d\\d-\\d{4}|[A-Z]{2}\\d{6}[A-D]"),
  BANK_ACCOUNT("an IBAN", "IBAN", "[A-Z]{2}\\d\\d[A-Z0-9]{11,30}"),
  EMAIL("an email address", "E-MAIL", "[^@ ]{1,64}@[^@ .]+\\.[^@ ]+"),
  PHONE(
      "a phone number",
      "PHONE|TELEPHONE|TEL|MOBILE|FAX",
      "(\\(\\d{3}\\) ?|\\d{3}[-. ])\\d{3}[-. ]\\d{4}|\\+\\d[\\d -]{7,18}\\d"),
  BIRTH_DATE("a date of birth", "DOB|BIRTH\\w*|BDATE|BORN", ""),
  SEX("a person's sex", "SEX|GENDER", ""),
  ADDRESS(
      "an address",
      "ADDR|ADDRESS|ADR|STREET|ZIP|ZIPCODE|POST(AL)?-(CODE|CD)",
      "(?i)\\d{1,5} .{2,60} (ST|STREET|RD|ROAD|AVE|AVENUE|LANE|LN|DRIVE|DR|WAY|BLVD)\\b.*"),
  NAME("a person's name", "(F|M|L|SUR|FORE|FIRST|LAST|FULL|CUST)?NAME|NM|NME", "");

  private static final int MOST_VALUES = 200;

  /** A field with one of these words in its name only describes another. */
  private static final Pattern DESCRIBES =
      ItemNames.words("TYPE|TYP|KIND|IND|NI|NULL|FLAG|FLG|SW|CNT|COUNT|LEN|LENGTH");

  /** Names and addresses of these are no person's. */
  private static final Pattern NO_PERSON =
      ItemNames.words(
          "FILE|DATASET|DSN|PROGRAM|PGM|JOB|SYSTEM|TABLE|SEG|SEGMENT|PRODUCT|PROD|ITEM|PLAN|BRANCH|BANK|MERCHANT|COMPANY|DEPT|CITY|COUNTRY|REGION");

  private static final Pattern WHOLE_RECORD = ItemNames.words("REC|RECORD|SEG|SEGMENT|DATA|AREA");

  private static final Pattern COMMON_NAME =
      ItemNames.words(
          """
          JAMES JOHN ROBERT MICHAEL WILLIAM DAVID RICHARD JOSEPH THOMAS CHARLES DANIEL MATTHEW
          ANTHONY STEVEN PAUL ANDREW PETER GEORGE KEVIN BRIAN MARY PATRICIA JENNIFER LINDA ELIZABETH
          BARBARA SUSAN JESSICA SARAH KAREN LISA NANCY MARIA ANNA EMMA LAURA JOSE JUAN CARLOS LUIS
          HANS PIERRE JEAN MOHAMMED AHMED SMITH JOHNSON WILLIAMS JONES GARCIA MILLER DAVIS RODRIGUEZ
          MARTINEZ HERNANDEZ LOPEZ GONZALEZ WILSON ANDERSON TAYLOR MOORE JACKSON MARTIN THOMPSON
          HARRIS CLARK LEWIS WALKER NGUYEN PATEL SINGH KUMAR WANG CHEN SILVA SANTOS SCHMIDT MUELLER
          ROSSI TANAKA SATO"""
              .replaceAll("\\s+", "|"));

  /** A field's kind, with a reason that holds none of its values. */
  public record Finding(PersonalData kind, String evidence) {}

  private final String title;
  private final Pattern names;
  private final Pattern form;

  PersonalData(String title, String names, String form) {
    this.title = title;
    this.names = ItemNames.words(names);
    this.form = Pattern.compile(form);
  }

  public String title() {
    return title;
  }

  public static Optional<Finding> of(Field field, FieldValues values) {
    List<String> texts =
        SampledRecord.spread(values.of(field), MOST_VALUES).stream()
            .map(cell -> values.text(field, cell))
            .filter(text -> !text.isEmpty() && !text.chars().allMatch(digit -> digit == '0'))
            .toList();
    for (PersonalData kind : values()) {
      long matching = texts.stream().filter(kind::matches).count();
      // One number in ten has a right check digit by chance, and few names are common ones.
      if (matching > texts.size() * (kind == NAME ? 0.2 : 0.6)) {
        String how =
            switch (kind) {
              case CARD_NUMBER, BANK_ACCOUNT -> "have the right check digit";
              case NAME -> "hold a common name";
              default -> "have that form";
            };
        return Optional.of(new Finding(kind, matching + " of " + texts.size() + " values " + how));
      }
    }
    return byName(field.name());
  }

  private static Optional<Finding> byName(Name name) {
    if (DESCRIBES.matcher(name.cobol()).find()) {
      return Optional.empty();
    }
    List<String> path = List.of(name.path().split("\\."));
    String group = path.size() < 3 ? "" : path.get(path.size() - 2);
    return named(name.cobol())
        .map(kind -> new Finding(kind, "its name says so"))
        .or(
            () ->
                named(group)
                    .filter(kind -> !WHOLE_RECORD.matcher(group).find())
                    .map(kind -> new Finding(kind, "it is a part of " + group)));
  }

  private static Optional<PersonalData> named(String name) {
    return Stream.of(values())
        .filter(kind -> kind.names.matcher(name).find())
        .filter(kind -> kind != NAME && kind != ADDRESS || !NO_PERSON.matcher(name).find())
        .findFirst();
  }

  private boolean matches(String text) {
    return switch (this) {
      case NAME -> text.length() <= 80 && COMMON_NAME.matcher(text).find();
      case CARD_NUMBER -> form.matcher(text).matches() && passesLuhn(text.replaceAll("\\D", ""));
      case BANK_ACCOUNT -> form.matcher(text).matches() && isIban(text);
      default -> form.matcher(text).matches();
    };
  }

  private static boolean passesLuhn(String digits) {
    int sum = 0;
    for (int place = 0; place < digits.length(); place++) {
      int digit = (digits.charAt(digits.length() - 1 - place) - '0') << place % 2;
      sum += digit / 10 + digit % 10;
    }
    return sum % 10 == 0;
  }

  /** With its first four characters at the end, and letters as 10 to 35, it leaves 1 modulo 97. */
  private static boolean isIban(String text) {
    int rest = 0;
    for (int at = 0; at < text.length(); at++) {
      int value = Character.digit(text.charAt((at + 4) % text.length()), Character.MAX_RADIX);
      rest = (rest * (value < 10 ? 10 : 100) + value) % 97;
    }
    return rest == 1;
  }
}
