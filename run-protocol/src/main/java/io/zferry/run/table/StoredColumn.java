package io.zferry.run.table;

import java.util.List;

/**
 * A column as a warehouse holds it.
 *
 * @param type the warehouse's name of the type, without the members of a struct or list
 */
public record StoredColumn(String name, String type, List<StoredColumn> members) {}
