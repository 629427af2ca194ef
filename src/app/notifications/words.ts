import { defineWords } from '../state/words.ts';

export const notificationWords = defineWords({
  en: {
    title: 'Notifications',
    whenAnswered: (name: string) => `Get a notification when ${name} answers?`,
    whenNeeded: 'Get a notification when someone proposes a time, sends a file or arrives?',
    turnOn: 'Notify me',
    notNow: 'Not now',
    gotIt: 'Got it',
    state: {
      on: 'Proposals, answers, files and arrivals, even while Parley is closed.',
      off: 'You see what’s new when you open Parley.',
      blocked: 'Blocked. Allow them for this site in the browser’s settings. Everything else works without them.',
      unsupported: 'This browser has none. You see what’s new when you open Parley.',
      'needs-install':
        'On an iPhone or iPad, only the installed app gets notifications. Tap Share, then Add to Home Screen. It starts empty, so link with people there.',
    },
    failing:
      'The browser’s push service cannot be reached, so nothing comes while Parley is closed. It will be tried again.',
  },
  ru: {
    title: 'Уведомления',
    whenAnswered: (name) => `Уведомить вас, когда ${name} ответит?`,
    whenNeeded: 'Уведомлять, когда вам предлагают время, присылают файл или уже ждут на месте?',
    turnOn: 'Уведомлять',
    notNow: 'Не сейчас',
    gotIt: 'Понятно',
    state: {
      on: 'Предложения, ответы, файлы и «я на месте», даже когда Parley закрыт.',
      off: 'Новое будет видно, когда вы откроете Parley.',
      blocked: 'Запрещены. Разрешите их для этого сайта в настройках браузера. Всё остальное работает и без них.',
      unsupported: 'В этом браузере их нет. Новое будет видно, когда вы откроете Parley.',
      'needs-install':
        'На iPhone и iPad уведомления получает только установленное приложение. Нажмите «Поделиться», затем «На экран „Домой“». Оно откроется пустым, поэтому связывайтесь с людьми уже в нём.',
    },
    failing: 'Служба уведомлений браузера недоступна, и в закрытый Parley ничего не придёт. Мы попробуем ещё раз.',
  },
});
