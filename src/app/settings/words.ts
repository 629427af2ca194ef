import { defineWords } from '../state/words.ts';

export const settingsWords = defineWords({
  en: {
    language: 'Language',
    zone: 'Time zone',
    files: 'Sent and received files',
    myDeals: 'My deals and contracts',
    verify: 'Check a contract',
    data: 'Your data',
    activityHint: 'What was told to whom',
    hub: 'Your hub',
    hubHint:
      'Whoever runs this address carries your messages. They see who writes to whom and when, but not what. They also serve this app, so choose someone you trust.',
    kept: 'Your keys and data are on this device only. The browser has promised to keep them.',
    atRisk:
      'Your keys and data are on this device only. The browser may clear them when it runs short of space; installing the app makes that unlikely.',
  },
  ru: {
    language: 'Язык',
    zone: 'Часовой пояс',
    files: 'Отправленные и полученные файлы',
    myDeals: 'Мои сделки и договоры',
    verify: 'Проверить договор',
    data: 'Ваши данные',
    activityHint: 'Что и кому было сказано',
    hub: 'Ваш хаб',
    hubHint:
      'Владелец этого адреса передаёт ваши сообщения. Он видит, кто кому и когда пишет, но не видит, что именно. Он же раздаёт это приложение, поэтому выбирайте того, кому доверяете.',
    kept: 'Ключи и данные есть только на этом устройстве. Браузер обещал их сохранить.',
    atRisk:
      'Ключи и данные есть только на этом устройстве. Браузер может стереть их при нехватке места; после установки приложения это маловероятно.',
  },
});
