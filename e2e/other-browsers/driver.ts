/** One running browser. Elements are named by XPath, which both protocols understand. */
export interface Driver {
  version: string;
  visit(url: string): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  /** Like `type` and `chooseFile`, it fails at once if the element is not there. */
  click(xpath: string): Promise<void>;
  type(xpath: string, text: string): Promise<void>;
  chooseFile(xpath: string, path: string): Promise<void>;
  /** A PNG of the window. */
  screenshot(): Promise<Uint8Array>;
  quit(): Promise<void>;
}

export interface Folders {
  profile: string;
  downloads: string;
}

export type Launch = (folders: Folders) => Promise<Driver>;

export const SCREEN = { width: 390, height: 844 };
