<resources>
  <string-array name="rooms">
    <item>Living room</item>
    <item>Kitchen</item>
    <item>Bedroom</item>
    <item>Balcony</item>
  </string-array>
</resources>
