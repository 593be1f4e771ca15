#include <gtest/gtest.h>

#include "grading/calendar/date_names.hpp"
#include "grading/calendar/written_time.hpp"

namespace gradekit {
namespace {

std::string read(const std::string& text) {
  const auto time = read_written_time(text);
  return time ? time->local + time->rest : "unknown";
}

TEST(WrittenTime, InManyLanguages) {
  for (const char* text :
       {"Feb 3, 2031 405 PM", "Monday, 3 February 2031, 4:05\u202FPM", "3 feb 2031 1605",
        "Montag, 3. Februar 2031, 16:05", "lundi 3 février 2031, 16:05", "3 févr. 2031 16 h 05",
        "lunes, 3 de febrero de 2031, 4:05 p. m.", "lunedì, 3 febbraio 2031, 16:05",
        "segunda-feira, 3 fev. 2031, 16:05", "segunda, 3 de Fevereiro de 2031 às 16:05",
        "maanantaina 3. helmikuuta 2031, 16.05", "Понедельник, 3 февраля 2031, 16:05",
        "3 Şubat 2031, Pazartesi, 16:05", "2031. február 3., hétfő, 16:05",
        "2031年 02月 03日(月曜日) 16:05", "2031年2月3日下午4:05",
        "2031년 2월 3일 월요일, 오후 4:05", "الاثنين، 3 فبراير 2031، 4:05 م", "2031-02-03 1605"}) {
    EXPECT_EQ(read(text), "2031-02-03T16:05:00") << text;
  }
  EXPECT_EQ(read("mar. 4 févr. 2031 12:05:06"), "2031-02-04T12:05:06");
  EXPECT_EQ(read("1 oktober 2031 0910 +02"), "2031-10-01T09:10:00+02");
}

TEST(WrittenTime, KnowsEveryMonthOfTheCommonLanguages) {
  const std::set<std::string> common = {"en", "de", "fr", "es", "it", "pt", "nl", "sv",
                                        "da", "nb", "fi", "tr", "ru", "el", "cy"};
  for (const DateName& name : date_names()) {
    if (name.kind == DateName::month && common.contains(name.language)) {
      const auto time = read_written_time(std::string("3 ") + name.text + " 2031 1605");
      EXPECT_EQ(time ? std::stoi(time->local.substr(5)) : 0, name.number)
          << name.language << ' ' << name.text;
    }
  }
}

TEST(WrittenTime, NeverGuesses) {
  EXPECT_EQ(read("poniedziałek, 3 listopada 2031, 16:05"), "2031-11-03T16:05:00");
  EXPECT_EQ(read("petak, 3. listopada 2031., 16:05"), "2031-10-03T16:05:00");
  for (const char* text : {"3 listopada 2031 1605", "03-02-2031 1605", "30 februari 2031 1605",
                           "3 Feb 2031 1305 PM", "Feb 2031 9:00", "2031-02-03 +0100", "3 Feb 2031",
                           "3 Smarch 2031 1605", "99999999999 Feb 2031 1605", "\xFF 1 2 3"}) {
    EXPECT_EQ(read(text), "unknown") << text;
  }
}

}  // namespace
}  // namespace gradekit
