package io.zferry.codec;

import io.zferry.batch.Words;
import io.zferry.layout.Storage;
import io.zferry.schema.ColumnType;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A number edited for print. Each position is checked against its symbol in the picture. */
final class EditedCodec extends NumberCodec {
  private final Storage.Edited edited;
  private final String mask;
  private final Characters characters;
  private final EditedPrinter printer;

  /** Where a digit may stand. The first symbol of a floating run holds none. */
  private final BitSet digitPositions = new BitSet();

  /** What may stand before the first digit, in place of a digit or an insertion. */
  private final String fillers;

  EditedCodec(Storage.Edited edited, int length, ColumnType type) {
    super(length, edited.scale(), type);
    this.edited = edited;
    mask = edited.mask();
    characters = new Characters(edited.page());
    for (int position = 0; position < mask.length(); position++) {
      char symbol = mask.charAt(position);
      boolean floats = "+-$".indexOf(symbol) >= 0 && mask.indexOf(symbol) < position;
      digitPositions.set(position, floats || "9Z*".indexOf(symbol) >= 0);
    }
    printer = new EditedPrinter(edited, digitPositions);
    fillers =
        " "
            + ifHas('*', "*")
            + ifHas('$', "" + edited.currency())
            + ifHas('+', "+-")
            + ifHas('-', "-");
  }

  private String ifHas(char symbol, String printed) {
    return mask.indexOf(symbol) >= 0 ? printed : "";
  }

  @Override
  NumberStatus parse(byte[] data, int at, Int128 into) {
    int positions = mask.length();
    if (characters.leadingSpaces(data, at, positions) == positions) {
      return edited.blankWhenZero() || mask.indexOf('9') < 0
          ? NumberStatus.VALUE
          : NumberStatus.EMPTY;
    }
    if (Words.isUnset(data, at, length)) {
      return NumberStatus.EMPTY;
    }
    boolean credit = mask.endsWith("CR") || mask.endsWith("DB");
    int end = credit ? positions - 2 : positions;
    boolean begun = false;
    boolean leadingSpaces = false;
    boolean minus = false;
    int signs = 0;
    for (int position = 0; position < end; position++) {
      char symbol = mask.charAt(position);
      char character = characters.at(data, at, position);
      if (digitPositions.get(position) && character >= '0' && character <= '9') {
        into.append(10, character - '0');
        begun = true;
      } else if (!begun && symbol == '9' && character == ' ') {
        leadingSpaces = true;
      } else if (!fits(symbol, character, begun, digitPositions.get(position))) {
        return NumberStatus.NOT_EDITED;
      } else if (character == '-' || character == '+') {
        minus = character == '-';
        signs++;
      }
    }
    if (credit) {
      char first = characters.at(data, at, end);
      char second = characters.at(data, at, end + 1);
      minus = first == mask.charAt(end) && second == mask.charAt(end + 1);
      if (!minus && (first != second || !isBlank(first, begun))) {
        return NumberStatus.NOT_EDITED;
      }
    }
    if (signs > 1 || !begun && mask.indexOf('9') >= 0) {
      return NumberStatus.NOT_EDITED;
    }
    if (minus) {
      into.negate();
    }
    return leadingSpaces ? NumberStatus.LEADING_SPACES : NumberStatus.VALUE;
  }

  /** Whether a character that is not one of the number's digits may stand for a symbol. */
  private boolean fits(char symbol, char character, boolean begun, boolean holdsDigit) {
    if (symbol == '.') {
      return character == (edited.decimalComma() ? ',' : '.');
    }
    if (!begun && symbol != '9' && fillers.indexOf(character) >= 0) {
      return true;
    }
    return !holdsDigit
        && switch (symbol) {
          case ',' -> character == (edited.decimalComma() ? '.' : ',');
          case 'B' -> character == ' ';
          case '$' -> character == edited.currency();
          case '+' -> character == '+' || character == '-' || character == ' ';
          case '-' -> character == '-' || character == ' ';
          default -> character == symbol;
        };
  }

  /** Zero in a picture of asterisks fills the sign's place with them too. */
  private boolean isBlank(char character, boolean begun) {
    return character == ' ' || !begun && character == '*' && mask.indexOf('*') >= 0;
  }

  @Override
  @Nullable EncodeError format(Int128 size, boolean minus, byte[] data, int at) {
    if (minus && !printer.isSigned()) {
      return EncodeError.MINUS_IN_UNSIGNED;
    }
    char[] printed = printer.print(size, minus);
    if (!size.isZero()) {
      return EncodeError.TOO_LARGE;
    }
    for (int position = 0; position < printed.length; position++) {
      if (!characters.put(data, at, position, printed[position])) {
        return EncodeError.UNMAPPED;
      }
    }
    return null;
  }

  @Override
  boolean formatNull(byte[] data, int at) {
    boolean spacesAreZero = edited.blankWhenZero() || mask.indexOf('9') < 0;
    characters.fill(data, at, mask.length(), spacesAreZero ? '\0' : ' ');
    return true;
  }
}
