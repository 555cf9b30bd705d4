/** The head of a table whose first column names each row, and whose others hold numbers. */
export function NumberTableHead({ rowName, headers }: { rowName: string; headers: readonly string[] }) {
  return (
    <thead>
      <tr>
        <th scope="col">{rowName}</th>
        {headers.map((header) => (
          <th key={header} scope="col" className="text-right">
            {header}
          </th>
        ))}
      </tr>
    </thead>
  );
}
