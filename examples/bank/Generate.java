import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Writes three nights of a bank's datasets to in/, and those that are sent again to late/. */
final class Generate {
  private static final Charset EBCDIC = Charset.forName("IBM037");
  private static final List<String> CITIES = List.of("LEEDS", "YORK", "HULL", "DERBY");
  private static final LocalDate MONDAY = LocalDate.of(2027, 1, 4);

  private final Random random = new Random(7);

  /** The cents in each open account. Account N belongs to customer N. */
  private final Map<Integer, Long> balances = new TreeMap<>();

  private final ByteArrayOutputStream customers = new ByteArrayOutputStream();
  private final ByteArrayOutputStream postings = new ByteArrayOutputStream();
  private int lastId;

  public static void main(String[] arguments) throws IOException {
    Files.createDirectories(Path.of("in"));
    Files.createDirectories(Path.of("late"));
    Generate bank = new Generate();
    for (int night = 0; night < 3; night++) {
      bank.night(MONDAY.plusDays(night));
    }
    long cents = bank.balances.values().stream().mapToLong(Long::longValue).sum();
    System.err.println(
        "Generated "
            + bank.balances.size()
            + " accounts, which hold "
            + BigDecimal.valueOf(cents, 2)
            + ".");
  }

  private void night(LocalDate day) throws IOException {
    customers.reset();
    if (!day.equals(MONDAY)) {
      closeAndMove(day.getDayOfMonth());
    }
    for (int i = 0; i < (day.equals(MONDAY) ? 1000 : 10); i++) {
      customer('A', ++lastId);
      post(lastId, 10_000 + random.nextInt(500_000), "DEPOSIT");
    }
    Files.write(Path.of("in/CUSTOMERS." + day), customers.toByteArray());
    writePostings("in/POSTINGS." + day + ".COUNTER");
    cardPayments(day);
    accounts(day);
    branchesAndSignOns(day);
  }

  private void closeAndMove(int firstId) throws IOException {
    for (int id = firstId; id <= 1000; id += 200) {
      post(id, -balances.get(id), "CLOSURE");
      balances.remove(id);
      customer('D', id);
      customer('C', id + 10);
    }
  }

  private void cardPayments(LocalDate day) throws IOException {
    List<Integer> open = List.copyOf(balances.keySet());
    for (int i = 0; i < 300; i++) {
      post(open.get(random.nextInt(open.size())), -1 - random.nextInt(9_000), "CARD");
    }
    String name = "POSTINGS." + day + ".CARDS";
    if (day.equals(MONDAY)) {
      // The first copy has a payment that never happened, and lacks a refund.
      ByteArrayOutputStream wrong = new ByteArrayOutputStream();
      postings.writeTo(wrong);
      wrong.write(posting(42, -99_900, "CARD"));
      Files.write(Path.of("in", name), wrong.toByteArray());
      post(43, 1_250, "REFUND");
    }
    writePostings((day.equals(MONDAY) ? "late/" : "in/") + name);
  }

  private void accounts(LocalDate day) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (int id : balances.keySet()) {
      LocalDate opened = MONDAY.plusDays(Math.max(0, id - 991) / 10);
      out.write(text("%08d%06d%03d%tY%<tm%<td", id, id, 1 + id % CITIES.size(), opened));
      out.write(packed(balances.get(id)));
    }
    byte[] whole = out.toByteArray();
    if (day.equals(MONDAY.plusDays(1))) {
      // A transfer that stops at the end of a record leaves a file that looks complete.
      Files.write(Path.of("late/ACCOUNTS." + day), whole);
      whole = Arrays.copyOf(whole, whole.length / balances.size() * 800);
    }
    Files.write(Path.of("in/ACCOUNTS." + day), whole);
  }

  private void branchesAndSignOns(LocalDate day) throws IOException {
    ByteArrayOutputStream branches = new ByteArrayOutputStream();
    ByteArrayOutputStream signOns = new ByteArrayOutputStream();
    for (int branch = 1; branch <= CITIES.size(); branch++) {
      branches.write(text("%03d%-20s%-12s", branch, "1 HIGH STREET", CITIES.get(branch - 1)));
      for (int desk = 0; desk < 5; desk++) {
        signOns.write(text("%tY%<tm%<tdTLR%05d%03d", day, random.nextInt(100_000), branch));
      }
    }
    Files.write(Path.of("in/BRANCHES." + day), branches.toByteArray());
    Files.write(Path.of("in/SIGNONS." + day), signOns.toByteArray());
  }

  private void customer(char change, int id) throws IOException {
    String street = (1 + random.nextInt(200)) + " MILL LANE";
    String city = CITIES.get(random.nextInt(CITIES.size()));
    customers.write(text("%c%06d%-16s%-20s%-12s", change, id, "CUSTOMER " + id, street, city));
  }

  private void post(int account, long cents, String narrative) throws IOException {
    balances.merge(account, cents, Long::sum);
    postings.write(posting(account, cents, narrative));
  }

  private void writePostings(String file) throws IOException {
    Files.write(Path.of(file), postings.toByteArray());
    postings.reset();
  }

  private static byte[] posting(int account, long cents, String narrative) throws IOException {
    ByteArrayOutputStream record = new ByteArrayOutputStream();
    record.write(text("%08d", account));
    record.write(packed(cents));
    record.write(text("%-12s", narrative));
    return record.toByteArray();
  }

  private static byte[] packed(long cents) {
    return HexFormat.of()
        .parseHex(String.format(Locale.ROOT, "%011d%s", Math.abs(cents), cents < 0 ? "D" : "C"));
  }

  private static byte[] text(String format, Object... values) {
    return String.format(Locale.ROOT, format, values).getBytes(EBCDIC);
  }
}
