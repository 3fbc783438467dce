package io.zferry.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderedOutputTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final OrderedOutput ordered = new OrderedOutput(out, 2 << 20);

  private CompletableFuture<Void> write(int number, byte[] bytes) {
    return CompletableFuture.runAsync(
        () -> {
          OrderedOutput.Piece piece = ordered.piece(number);
          try {
            for (int at = 0; at < bytes.length; at += 70_001) {
              piece.write(bytes, at, Math.min(70_001, bytes.length - at));
            }
            piece.complete();
          } catch (IOException failed) {
            throw new UncheckedIOException(failed);
          }
          piece.pass();
        },
        work -> new Thread(work).start());
  }

  @Test
  void keepsTheOrderOfPiecesThatOutgrowItsMemory() {
    Random random = new Random(1);
    byte[] all = new byte[12 << 20];
    random.nextBytes(all);
    int size = all.length / 4;
    Stream.of(3, 1, 2, 0)
        .map(number -> write(number, Arrays.copyOfRange(all, number * size, (number + 1) * size)))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(Arrays.mismatch(out.toByteArray(), all)).isEqualTo(-1);
  }

  @Test
  void freesThePiecesThatWaitForOneThatFailed() {
    CompletableFuture<Void> later = write(1, new byte[5 << 20]);
    ordered.abandonFrom(0);
    assertThatThrownBy(later::join).hasMessageContaining("an earlier piece failed");
    assertThat(out.size()).isZero();
  }
}
