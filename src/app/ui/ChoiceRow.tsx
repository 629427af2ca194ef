import type { ComponentProps, ReactNode } from 'react';

interface ChoiceRowProps extends Pick<ComponentProps<'input'>, 'name' | 'checked' | 'onChange'> {
  type?: 'radio' | 'checkbox';
  children: ReactNode;
}

export const ChoiceRow = ({ type = 'radio', children, ...input }: ChoiceRowProps) => (
  <label className="row">
    <input type={type} {...input} />
    {children}
  </label>
);
