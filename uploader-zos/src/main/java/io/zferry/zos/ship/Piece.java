package io.zferry.zos.ship;

import java.nio.ByteBuffer;

/**
 * Whole records that follow each other in a dataset.
 *
 * @param index its place among the dataset's pieces, from 0
 * @param checksum the checksum of the dataset up to the end of this piece
 * @param offset the framed bytes before it
 * @param earlierRecords the records before it
 * @param bytes the framed records, in a buffer that is reused afterwards
 */
public record Piece(
    int index,
    String checksum,
    long offset,
    long earlierRecords,
    ByteBuffer bytes,
    long records,
    int crc32c) {}
