package io.zferry.journal.toolbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.as400.access.AS400DecFloat;
import io.zferry.batch.BytesColumn;
import io.zferry.codec.Codec;
import io.zferry.codec.Codecs;
import io.zferry.db2.SqlKind;
import io.zferry.db2.SqlValue;
import io.zferry.layout.CodePage;
import io.zferry.layout.Field;
import io.zferry.layout.Name;
import io.zferry.layout.Storage;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** IBM's own converter writes the bytes. */
class DecimalFloatTest {
  @ParameterizedTest
  @ValueSource(ints = {16, 34})
  void readsWhatTheToolboxWrites(int digits) {
    AS400DecFloat converter = new AS400DecFloat(digits);
    Field field =
        new SqlValue(SqlKind.DECFLOAT, converter.getByteLength(), 0, 0, CodePage.IBM037)
            .field(new Name("D", "D", "D"), 0, false, Storage.FloatFormat.IEEE, null);
    Codec codec = Codecs.of(field);
    Random random = new Random(digits);
    for (int i = 0; i < 5000; i++) {
      BigInteger unscaled =
          new BigInteger(120, random)
              .mod(BigInteger.TEN.pow(1 + random.nextInt(digits)))
              .add(BigInteger.ONE)
              .min(BigInteger.TEN.pow(digits).subtract(BigInteger.ONE));
      BigDecimal value =
          new BigDecimal(
              random.nextBoolean() ? unscaled : unscaled.negate(),
              random.nextInt(i % 2 == 0 ? 50 : 600) - (i % 2 == 0 ? 5 : 300));
      BytesColumn read =
          (BytesColumn) codec.decode(converter.toBytes(value), new int[] {0}, 0, 1, new BitSet());
      assertThat(read.text(0)).isEqualTo(value.toString());
    }
  }
}
