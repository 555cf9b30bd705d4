import type { ReactNode } from 'react';

interface FormProps {
  onSubmit(form: HTMLFormElement): unknown;
  className?: string;
  children: ReactNode;
}

/** A form that the page sends by itself. */
export function Form({ onSubmit, ...rest }: FormProps) {
  return (
    // Sent before the script has loaded, a GET would put the fields, even a password, in the address.
    <form
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(event.currentTarget);
      }}
      {...rest}
    />
  );
}
