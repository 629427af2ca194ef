/** Something that the shop's owner can put right. */
export class ShopFailure extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
